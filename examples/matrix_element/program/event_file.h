/* Streams events from a reference-format or Les Houches file. */
#ifndef ME_EVENT_FILE_H
#define ME_EVENT_FILE_H

#include "../library/text.h"

#include <parka_me.h>

typedef struct event_file {
  me_text text;
  const parka_me_process *process;
  bool les_houches;
  bool has_line; /* whether `text` stands on a line that is still to be used */
  bool closed;   /* whether </LesHouchesEvents> has followed the latest event */
  int64_t events;
} event_file;

/* What a file says of an event besides its momenta. */
typedef struct event_details {
  long long line;
  double square, alpha_s; /* NAN if not given */
  bool at_open_end;       /* the square ends a file that has no last line break */
} event_details;

void event_file_open(event_file *file, const char *caller, const char *path,
                     const parka_me_process *process);

/* Reads the momenta in the process's order. False at the end, or after an error. */
bool event_file_read(event_file *file, double *momenta, event_details *details);

#endif
