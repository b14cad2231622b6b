/* The commands that read events from a file. */
#include "event_file.h"
#include "options.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { BATCH = 16384 };

/* A file on its way through the evaluator, a batch at a time. */
typedef struct stream {
  const options *options;
  event_file file;
  parka_me *me;
  int events;
  double momenta[BATCH * PARKA_ME_MAX_PARTICLES * 4], g_s[BATCH], squares[BATCH];
  event_details details[BATCH];
} stream;

static stream *open_stream(const options *o, const char *caller) {
  stream *s = allocate(1, sizeof *s);
  s->options = o;
  event_file_open(&s->file, caller, o->file, o->process);
  s->me = create_evaluator(o);
  return s;
}

static void close_stream(stream *s) {
  parka_me_destroy(s->me);
  me_text_close(&s->file.text);
  free(s);
}

static void refuse(stream *s, const event_details *event, const char *problem) {
  s->file.text.line = event->line;
  me_text_fail(&s->file.text, "%s", problem);
}

static bool next_batch(stream *s) {
  const options *o = s->options;
  const ptrdiff_t stride = (ptrdiff_t)4 * o->process->particles;
  for (s->events = 0; s->events < BATCH; s->events++) {
    event_details *event = &s->details[s->events];
    if (!event_file_read(&s->file, s->momenta + s->events * stride, event)) break;
    if (o->command == CHECK && isnan(event->square))
      refuse(s, event,
             s->file.les_houches ? "a Les Houches file has no values to check; use eval"
             : s->file.has_line  ? "this event has no ME line"
                                 : "the file is cut off before this event's ME line");
    if (!o->event_alpha_s) continue;
    if (!(event->alpha_s > 0)) refuse(s, event, "this event has no alpha_s for --event-alpha-s");
    s->g_s[s->events] = sqrt(4 * M_PI * event->alpha_s);
  }
  parka_me_evaluate(s->me, &(parka_me_request){.events = s->events,
                                               .momenta = s->momenta,
                                               .g_s = o->event_alpha_s ? s->g_s : nullptr,
                                               .squares = s->squares});
  return s->events > 0;
}

int run_eval(const options *o) {
  stream *s = open_stream(o, "eval");
  while (next_batch(s) && !ferror(stdout))
    for (int i = 0; i < s->events; i++) printf("%.16e\n", s->squares[i]);
  close_stream(s);
  return EXIT_SUCCESS;
}

int run_check(const options *o) {
  stream *s = open_stream(o, "check");
  double worst = -1, computed = 0;
  event_details where = {};
  while (next_batch(s)) {
    for (int i = 0; i < s->events && !isnan(worst); i++) {
      const double expected = s->details[i].square, error = fabs(s->squares[i] - expected);
      const double difference = error == 0 ? 0 : error / fabs(expected);
      if (difference <= worst) continue;
      worst = difference;
      computed = s->squares[i];
      where = s->details[i];
    }
  }
  const bool passed = worst <= o->tolerance;
  if (!passed && where.at_open_end)
    refuse(s, &where, "the file seems cut off in this event's ME line");
  printf("%s on %s: %" PRId64 " events, worst relative difference %.3g, %s the tolerance %g\n",
         o->process->name, parka_space_name(parka_queue_space(parka_default_queue())),
         s->file.events, worst, passed ? "within" : "ABOVE", o->tolerance);
  if (!passed)
    printf("the event on line %lld gives %.16g, and the file says %.16g\n", where.line, computed,
           where.square);
  close_stream(s);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
