/* Any bytes as a JSON string. */
#ifndef PARKA_TOOLS_JSON_H
#define PARKA_TOOLS_JSON_H

#include <stdint.h>
#include <stdio.h>

/* The length of the well-formed UTF-8 character at `text`, or 0. */
static inline int parka_utf8_length(const unsigned char *text) {
  static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
  const int length = __builtin_clz(~((uint32_t)text[0] << 24));
  if (length == 0) return 1;
  if (length == 1 || length > 4) return 0;
  uint32_t code = text[0] & (0x7FU >> length);
  for (int k = 1; k < length; k++) {
    if ((text[k] & 0xC0) != 0x80) return 0;
    code = code << 6 | (text[k] & 0x3FU);
  }
  return code >= least[length] && code <= 0x10FFFF && code >> 11 != 0xD800 >> 11 ? length : 0;
}

/* A byte that is not UTF-8 becomes U+FFFD. */
static inline void parka_write_json_string(FILE *out, const char *string) {
  (void)fputc('"', out);
  for (const unsigned char *text = (const unsigned char *)string; *text != '\0';) {
    const int length = parka_utf8_length(text);
    if (length == 0)
      (void)fputs("\\ufffd", out);
    else if (*text < ' ' || *text == '"' || *text == '\\')
      (void)fprintf(out, "\\u%04x", *text);
    else
      (void)fwrite(text, 1, (size_t)length, out);
    text += length > 0 ? length : 1;
  }
  (void)fputc('"', out);
}

#endif
