/**
 * How far our own buffers start from where large arrays do within a page. On AMD Zen 3, `memcpy` is
 * twenty times slower if its target lies a few bytes after its source, counted within their pages.
 */
export const SKEW_BYTES = 2048;
