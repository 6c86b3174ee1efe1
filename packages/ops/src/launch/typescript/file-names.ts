export const TYPESCRIPT_FILE = /\.[cm]?ts$/;
