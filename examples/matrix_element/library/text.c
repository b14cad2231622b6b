#include "text.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

parka_status me_text_open(me_text *text, const char *caller, const char *path) {
  const bool piped = strcmp(path, "-") == 0;
  *text = (me_text){.caller = caller, .path = piped ? "standard input" : path};
  text->numbers = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
  if (text->numbers) text->file = piped ? stdin : fopen(path, "rb");
  if (text->file) return PARKA_SUCCESS;
  const int error = errno;
  if (text->numbers) freelocale(text->numbers);
  return parka_raise(caller, PARKA_ERROR_ARGUMENT, "cannot open %s: %s", path, strerror(error));
}

void me_text_close(me_text *text) {
  if (text->file != stdin) (void)fclose(text->file);
  freelocale(text->numbers);
}

bool me_text_fail(me_text *text, const char *format, ...) {
  if (text->status != PARKA_SUCCESS) return false;
  char message[512];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  text->status = text->line > 0 ? parka_raise(text->caller, PARKA_ERROR_ARGUMENT, "%s:%lld: %s",
                                              text->path, text->line, message)
                                : parka_raise(text->caller, PARKA_ERROR_ARGUMENT, "%s: %s",
                                              text->path, message);
  return false;
}

/* Fills the buffer with a line up to its comment. Lines end in LF, CR LF or CR. */
static bool read_line(me_text *text) {
  int c = getc_unlocked(text->file), length = 0;
  if (c == EOF) return ferror(text->file) && me_text_fail(text, "%s", strerror(errno));
  text->line++;
  text->too_long = false;
  for (bool comment = false; c != EOF && c != '\n' && c != '\r'; c = getc_unlocked(text->file)) {
    if (c == 0x8B && length == 1 && text->buffer[0] == 0x1F)
      return me_text_fail(text,
                          "the file is compressed; pipe it through zcat and give - as the file");
    if (c == 0)
      return me_text_fail(text, "the file is binary or UTF-16; save it as ASCII or UTF-8");
    comment = comment || c == '#';
    if (comment) continue;
    text->too_long = length == ME_LINE_LIMIT - 1;
    if (!text->too_long) text->buffer[length++] = (char)c;
  }
  text->buffer[length] = '\0';
  text->terminated = c != EOF;
  if (c == '\r' && (c = getc_unlocked(text->file)) != '\n') (void)ungetc(c, text->file);
  return true;
}

/* Byte-order marks and no-break spaces come from editors and web pages. */
static void blank_out(char *line, const char *invisible) {
  for (char *at = line; (at = strstr(at, invisible));) memset(at, ' ', strlen(invisible));
}

bool me_text_next(me_text *text) {
  static const char blanks[] = " \t\f\v\x1A";
  text->words = 0;
  while (text->words == 0 && text->status == PARKA_SUCCESS && read_line(text)) {
    blank_out(text->buffer, "\xEF\xBB\xBF");
    blank_out(text->buffer, "\xC2\xA0");
    char *rest;
    int words = 0;
    for (char *word = strtok_r(text->buffer, blanks, &rest); word;
         word = strtok_r(nullptr, blanks, &rest), words++)
      if (words < ME_WORD_LIMIT) text->word[words] = word;
    text->words = words;
  }
  return text->words > 0;
}

bool me_text_is(const me_text *text, int index, const char *keyword) {
  return index < text->words && strcasecmp(text->word[index], keyword) == 0;
}

bool me_text_number(const me_text *text, int index, double *value) {
  char digits[128], *end;
  if (index >= text->words || text->too_long) return false;
  const char *word = text->word[index];
  const size_t length = strspn(word, "0123456789+-.eEdD");
  if (word[length] != '\0' || length >= sizeof digits) return false;
  memcpy(digits, word, length + 1);
  char *exponent = strpbrk(digits, "dD");
  if (exponent) *exponent = 'e';
  /* The calling program's locale may want a decimal comma. */
  locale_t previous = uselocale(text->numbers);
  *value = strtod(digits, &end);
  uselocale(previous);
  return *end == '\0' && isfinite(*value);
}
