/* Reads MadGraph's param_card.dat, which follows the SUSY Les Houches Accord (SLHA). */
#include "parameters.h"
#include "text.h"

#include <string.h>
#include <strings.h>

typedef struct card {
  me_text text;
  const me_process *process;
  char block[32];
  double value[ME_PARAMETER_COUNT];
  long long line[ME_PARAMETER_COUNT];       /* of the value, or 0 */
  long long block_line[ME_PARAMETER_COUNT]; /* of its block's heading, or 0 */
} card;

typedef struct entry_name {
  char text[96];
} entry_name;

static entry_name name_of(const me_parameter *p) {
  entry_name name;
  if (p->indices == 1)
    (void)snprintf(name.text, sizeof name.text, "%s (%s %d)", p->name, p->block, p->index[0]);
  else
    (void)snprintf(name.text, sizeof name.text, "%s (%s %d %d)", p->name, p->block, p->index[0],
                   p->index[1]);
  return name;
}

static bool has_indices(const me_text *text, int first, const me_parameter *p) {
  double index;
  for (int i = 0; i < p->indices; i++)
    if (!me_text_number(text, first + i, &index) || index != p->index[i]) return false;
  return true;
}

/* Takes parameter `i` from the line's last word, which must be the one at `at`. */
static bool take(card *c, int i, int at) {
  me_text *text = &c->text;
  const entry_name name = name_of(&me_parameter_table[i]);
  double value;
  if (at >= text->words) return me_text_fail(text, "%s has no value", name.text);
  if (strncasecmp(text->word[at], "auto", 4) == 0)
    return me_text_fail(text, "%s is Auto; write the number, which MadGraph's compute_widths gives",
                        name.text);
  if (!me_text_number(text, at, &value))
    return me_text_fail(text, "%s is \"%.40s\", which is not a number", name.text, text->word[at]);
  if (at + 1 < text->words)
    return me_text_fail(text, "%s is followed by \"%.40s\"; comments start with #", name.text,
                        text->word[at + 1]);
  const char *wanted = me_range_violation(&me_parameter_table[i], value);
  if (wanted) return me_text_fail(text, "%s is %g, but must be %s", name.text, value, wanted);
  if (c->line[i] && c->value[i] != value)
    return me_text_fail(text, "%s is %.10g here but %.10g on line %lld", name.text, value,
                        c->value[i], c->line[i]);
  c->value[i] = value;
  c->line[i] = text->line;
  return true;
}

static void read_entry(card *c) {
  me_text *text = &c->text;
  const bool heading = me_text_is(text, 0, "BLOCK"), decay = me_text_is(text, 0, "DECAY");
  /* The branching ratios under a DECAY line belong to no block. */
  if (heading || decay || me_text_is(text, 0, "XSECTION") || text->word[0][0] == '<')
    (void)snprintf(c->block, sizeof c->block, "%s",
                   heading && text->words > 1 ? text->word[1] : "");
  for (int i = 0; i < ME_PARAMETER_COUNT; i++) {
    const me_parameter *p = &me_parameter_table[i];
    if (!me_needs(c->process, p) || strcasecmp(p->block, decay ? "DECAY" : c->block) != 0) continue;
    if (heading)
      c->block_line[i] = text->line;
    else if (has_indices(text, decay, p))
      take(c, i, decay + p->indices);
  }
}

static void check_complete(card *c) {
  for (int i = 0; i < ME_PARAMETER_COUNT; i++) {
    const me_parameter *p = &me_parameter_table[i];
    if (c->line[i] || !me_needs(c->process, p)) continue;
    if (c->block_line[i]) c->text.line = c->block_line[i];
    me_text_fail(&c->text, "%s %s, which %s needs",
                 c->block_line[i] ? "this block lacks" : "the card ends without", name_of(p).text,
                 c->process->public.name);
  }
}

parka_status parka_me_read_card(const parka_me_process *process, const char *path,
                                parka_me_parameters *parameters) {
  if (!process || !path || !parameters)
    return parka_raise(__func__, PARKA_ERROR_ARGUMENT, "an argument is NULL");
  card c = {.process = me_process_of(process)};
  const parka_status opened = me_text_open(&c.text, __func__, path);
  if (opened != PARKA_SUCCESS) return opened;
  /* A Les Houches file or a run's banner holds the card between these tags. */
  while (me_text_next(&c.text) && !me_text_is(&c.text, 0, "</slha>")) read_entry(&c);
  check_complete(&c);
  me_text_close(&c.text);
  for (int i = 0; i < ME_PARAMETER_COUNT && c.text.status == PARKA_SUCCESS; i++)
    if (c.line[i])
      memcpy((char *)parameters + me_parameter_table[i].offset, &c.value[i], sizeof(double));
  return c.text.status;
}
