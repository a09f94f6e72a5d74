/** The bits of a Unix mode that tell a file's type. */
export const fileType = { mask: 0o170000, file: 0o100000, folder: 0o040000, link: 0o120000 };
