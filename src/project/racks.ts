/** The `_param` in which a rack's class names it. */
export const rackParam = 'rack_name';

/** The `_param` that lists every subnet of a network, of both families. */
export const segmentsParam = (network: string): string => `${network}_network_segments`;

/** The label that tells the scheduler which nodes fail together. */
export const zoneLabel = 'topology.kubernetes.io/zone';
