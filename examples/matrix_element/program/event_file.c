#include "event_file.h"

#include <math.h>
#include <string.h>

static bool advance(event_file *file) { return file->has_line = me_text_next(&file->text); }

/* Whether the line starts with the XML tag `name`, which may have attributes. */
static bool is_tag(const me_text *text, const char *name) {
  const char *word = text->word[0];
  const size_t length = strlen(name);
  return word[0] == '<' && strncmp(word + 1, name, length) == 0 &&
         (word[length + 1] == '>' || word[length + 1] == '\0');
}

void event_file_open(event_file *file, const char *caller, const char *path,
                     const parka_me_process *process) {
  *file = (event_file){.process = process};
  if (me_text_open(&file->text, caller, path) != PARKA_SUCCESS) return;
  if (!advance(file)) me_text_fail(&file->text, "the file is empty");
  file->les_houches = file->has_line && file->text.word[0][0] == '<';
}

static bool cut_off(event_file *file, const event_details *details) {
  return me_text_fail(&file->text, "the file is cut off in the event that starts on line %lld",
                      details->line);
}

/* Reads a line of numbers, from its word `first` on. */
static bool read_numbers(event_file *file, const event_details *details, const char *expected,
                         int first, int count, double *values) {
  me_text *text = &file->text;
  if (!file->has_line) return cut_off(file, details);
  int good = 0;
  while (good < count && me_text_number(text, first + good, &values[good])) good++;
  if (good == count && text->words == first + count) return true;
  if (!text->terminated && first + good >= text->words - 1) return cut_off(file, details);
  if (text->too_long)
    return me_text_fail(text, "the line is longer than %d characters", ME_LINE_LIMIT - 1);
  if (good < count && first + good < text->words)
    return me_text_fail(text, "\"%.40s\" is not a finite number; expected \"%s\"",
                        text->word[first + good], expected);
  return me_text_fail(text, "found %d numbers; expected \"%s\"", text->words - first, expected);
}

static bool wrong_count(event_file *file, const event_details *details, int particles) {
  file->text.line = details->line;
  return me_text_fail(&file->text, "this event has %d particles, but %s has %d", particles,
                      file->process->name, file->process->particles);
}

static bool store_momentum(event_file *file, double *momenta, int particle, double energy,
                           const double *xyz) {
  if (energy <= 0)
    return me_text_fail(&file->text, "the energy is %g, but must be positive", energy);
  double *p = momenta + (ptrdiff_t)4 * particle;
  p[0] = energy;
  memcpy(p + 1, xyz, 3 * sizeof *xyz);
  return true;
}

static bool read_reference(event_file *file, double *momenta, event_details *details) {
  me_text *text = &file->text;
  if (!file->has_line) return false;
  details->line = text->line;
  if (!me_text_is(text, 0, "Event"))
    return text->terminated || file->events == 0
               ? me_text_fail(text, "found \"%.40s\"; expected \"Event\" or a Les Houches file",
                              text->word[0])
               : cut_off(file, details);
  int particles = 0;
  for (double row[5] = {}; advance(file) && me_text_number(text, 0, row); particles++) {
    if (!read_numbers(file, details, "index E px py pz", 0, 5, row)) return false;
    if (!text->terminated) return cut_off(file, details);
    if (row[0] != particles)
      return me_text_fail(text, "found particle %g; expected %d", row[0], particles);
    if (particles < file->process->particles &&
        !store_momentum(file, momenta, particles, row[1], row + 2))
      return false;
  }
  if (!file->has_line && particles < file->process->particles) return cut_off(file, details);
  const bool has_square = file->has_line && me_text_is(text, 0, "ME");
  if (file->has_line && !has_square && !me_text_is(text, 0, "Event"))
    return text->terminated
               ? me_text_fail(text, "found \"%.40s\"; expected a particle or \"ME\"", text->word[0])
               : cut_off(file, details);
  if (particles != file->process->particles) return wrong_count(file, details, particles);
  if (!has_square) return true;
  if (!read_numbers(file, details, "ME value", 1, 1, &details->square)) return false;
  details->at_open_end = !text->terminated;
  while (advance(file) && (me_text_is(text, 0, "ChanId") || me_text_is(text, 0, "SelHel") ||
                           me_text_is(text, 0, "SelCol")))
    continue;
  return true;
}

/* The first of the process's incoming or outgoing particles that has this code and is not `taken`.
 */
static int place_of(const parka_me_process *process, double code, bool incoming, unsigned taken) {
  for (int i = incoming ? 0 : 2; i < (incoming ? 2 : process->particles); i++)
    if (process->pdg[i] == code && !(taken >> i & 1)) return i;
  return -1;
}

/* Intermediate resonances are skipped, and the other particles may come in any order. */
static bool read_particles(event_file *file, double *momenta, event_details *details) {
  enum { ID = 0, STATUS = 1, PX = 6, ENERGY = 9, FIELDS = 13 };
  constexpr int MAX_LINES = 10000;
  me_text *text = &file->text;
  double head[6] = {}, row[FIELDS] = {};
  advance(file);
  if (!read_numbers(file, details, "NUP IDPRUP XWGTUP SCALUP AQEDUP AQCDUP", 0, 6, head))
    return false;
  if (head[0] < 0 || head[0] > MAX_LINES || head[0] != floor(head[0]))
    return me_text_fail(text, "%g is not a number of particles", head[0]);
  details->alpha_s = head[5];
  unsigned taken = 0;
  int particles = 0;
  for (int i = 0; i < (int)head[0]; i++) {
    advance(file);
    if (!read_numbers(file, details, "id status 2 mothers 2 colours px py pz E m lifetime spin", 0,
                      FIELDS, row))
      return false;
    if (fabs(row[STATUS]) != 1) continue;
    if (++particles > file->process->particles) continue;
    const int place = place_of(file->process, row[ID], row[STATUS] < 0, taken);
    if (place < 0)
      return me_text_fail(text, "%s has no place for this %s particle, of PDG code %.0f",
                          file->process->name, row[STATUS] < 0 ? "incoming" : "outgoing", row[ID]);
    taken |= 1U << place;
    if (!store_momentum(file, momenta, place, row[ENERGY], row + PX)) return false;
  }
  return particles == file->process->particles || wrong_count(file, details, particles);
}

static bool read_les_houches(event_file *file, double *momenta, event_details *details) {
  me_text *text = &file->text;
  for (; file->has_line && !is_tag(text, "event"); advance(file))
    file->closed = file->closed || is_tag(text, "/LesHouchesEvents");
  if (!file->has_line && !file->closed)
    return me_text_fail(text, "the file is cut off: it ends without </LesHouchesEvents>");
  if (!file->has_line) return file->events == 0 && me_text_fail(text, "the file has no events");
  file->closed = false;
  details->line = text->line;
  if (!read_particles(file, momenta, details)) return false;
  advance(file);
  return true;
}

bool event_file_read(event_file *file, double *momenta, event_details *details) {
  *details = (event_details){.square = (double)NAN, .alpha_s = (double)NAN};
  if (!file->text.file || file->text.status != PARKA_SUCCESS) return false;
  const bool read = (file->les_houches ? read_les_houches : read_reference)(file, momenta, details);
  file->events += read;
  return read;
}
