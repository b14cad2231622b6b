/* Reads a text file as lines of words, in constant memory. */
#ifndef ME_TEXT_H
#define ME_TEXT_H

#include <locale.h>
#include <parka/error.h>
#include <stdio.h>

enum { ME_LINE_LIMIT = 4096, ME_WORD_LIMIT = 16 };

typedef struct me_text {
  FILE *file;
  const char *caller, *path; /* for messages */
  locale_t numbers;
  parka_status status; /* of the first failure */
  long long line;
  bool terminated; /* whether the line had a line break */
  bool too_long;   /* whether text before any comment was dropped */
  int words;       /* those past ME_WORD_LIMIT are counted, but not kept */
  const char *word[ME_WORD_LIMIT];
  char buffer[ME_LINE_LIMIT];
} me_text;

/* "-" is standard input. The text needs closing only if this succeeds. */
parka_status me_text_open(me_text *text, const char *caller, const char *path);
void me_text_close(me_text *text);

/* Moves to the next line that has a word before any '#'. False at the end, or after a failure. */
bool me_text_next(me_text *text);

/* Raises "path:line: message", records the status and returns false. */
bool me_text_fail(me_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Whether the line's word at `index` is `keyword`, in any letter case. */
bool me_text_is(const me_text *text, int index, const char *keyword);

/* Whether the word at `index` is a finite decimal number, with an E or a Fortran D exponent. */
bool me_text_number(const me_text *text, int index, double *value);

#endif
