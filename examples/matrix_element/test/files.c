/* Cards and event files, as people save them. */
#include "../program/event_file.h"
#include "sample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct temporary {
  char path[32];
} temporary;

static temporary write_file(const char *text, size_t length) {
  temporary file = {"/tmp/parka-me-XXXXXX"};
  const int descriptor = mkstemp(file.path);
  EXPECT_INT(write(descriptor, text, length), length);
  close(descriptor);
  return file;
}

static parka_me_parameters read_card(const char *process, const char *text) {
  sample s = sample_of(process);
  const temporary file = write_file(text, strlen(text));
  parka_me_read_card(s.process, file.path, &s.parameters);
  unlink(file.path);
  return s.parameters;
}

TEST_ON(ON_SERIAL, a_card_reads_the_same_however_it_was_saved) {
  static const char *const cards[] = {
      "Block mass\n 6 1.7e2 # MT\nBlock sminputs\n 3 0.13\nDECAY 6 1.5\n",
      "\xEF\xBB\xBF"
      "BLOCK MASS\r\n\t6\t1.7D+02#MT\r\n\r\nblock SMinputs Q= 9.1d1\r\n3 +.13\r\ndecay 6 15E-1",
      "# 6 1\rDECAY 6 1.5\r 1.0 2 5 24\r 6 2 1 1\rDECAY 25 Auto\rBlock yukawa\r 6 164\rBlock "
      "mass\r 6 170\r"
      "Block SPINFO\r 1 SOFTSUSY\r 6 x y\rBlock sminputs\r 3 0.13\rBlock mass\r 6 170.0\r",
      "<header>\n<slha>\nBlock mass\n6 170\nDECAY 6 1.5\nBlock sminputs\n3 0.13\n</slha>\n3 7\n"};
  for (size_t i = 0; i < sizeof cards / sizeof *cards; i++) {
    const parka_me_parameters p = read_card("gg_ttg", cards[i]);
    EXPECT(p.top_mass == 170 && p.top_width == 1.5 && p.alpha_s == 0.13);
  }
  const parka_me_parameters p =
      read_card("susy_gg_t1t1", "Block usqmix\n3 3 0.6\n6 3 9\n3 6 -0.8\nBlock mass\n1000006 500\n"
                                "Block sminputs\n3 0.1\nDECAY 1000006 3\n");
  EXPECT(p.stop_left == 0.6 && p.stop_right == -0.8 && p.stop_mass == 500 && p.stop_width == 3);
}

TEST_ON(ON_SERIAL, a_bad_card_names_the_value_and_its_line_and_changes_nothing) {
  static const char *const cases[][3] = {
      {"Block mass\n6 170\nDECAY 6 Auto\n", ":3:", "top width (DECAY 6) is Auto"},
      {"Block sminputs\n3 0.1\nBlock mass\n5 4.7\nDECAY 6 1\n",
       ":3:", "lacks the top mass (MASS 6)"},
      {"Block sminputs\n3 0.1\nBlock mass\n6 170\n", ":4:", "without the top width"},
      {"Block mass\n6 # MT\n", ":2:", "has no value"},
      {"Block mass\n6 172,5\n", ":2:", "\"172,5\", which is not a number"},
      {"Block mass\n6 1 72\n", ":2:", "followed by \"72\""},
      {"Block mass\n6 -170\n", ":2:", "zero or positive"},
      {"Block mass\n6 170\n6 171\n", ":3:", "170 on line 2"},
      {"", "parka-me-", "without alpha_s"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    parka_me_parameters p;
    EXPECT_ERROR(PARKA_ERROR_ARGUMENT, p = read_card("gg_tt", cases[i][0]), cases[i][1],
                 cases[i][2]);
    EXPECT(p.top_mass == 173 && p.alpha_s == 0.118);
  }
}

typedef struct last_event {
  int64_t count;
  double momenta[16];
  event_details details;
} last_event;

static last_event read_part(const char *text, size_t length) {
  const temporary name = write_file(text, length);
  event_file *file = test_alloc_host(1, sizeof *file);
  event_file_open(file, "test", name.path, parka_me_find_process("gg_tt"));
  last_event last = {};
  for (event_details details; event_file_read(file, last.momenta, &details); last.count++)
    last.details = details;
  EXPECT(!event_file_read(file, last.momenta, &(event_details){}));
  me_text_close(&file->text);
  unlink(name.path);
  return last;
}

static last_event read_events(const char *text) { return read_part(text, strlen(text)); }

#define BEAMS "0 500 0 0 500\n1 500 0 0 -500\n"
#define EVENT "Event 0 Batch 0\n" BEAMS "2 500 300 0 360\n3 500 -300 0 -360\n"

#define LHE_HEAD                                                                                   \
  "<LesHouchesEvents version=\"3.0\">\n<header>\n<eventgroup>\n</header>\n<init>\n2212 "           \
  "2212\n</init>\n"
#define LHE_BEAMS "21 -1 0 0 501 502 0 0 +5.0e+02 500 0 0 1\n21 -1 0 0 502 503 0 0 -500 500 0 0 1\n"
#define LHE_EVENT                                                                                  \
  "<event npLO=\" -1 \">\n5 1 0.5 91 0.0075 0.125\n" LHE_BEAMS                                     \
  "25 2 1 2 0 0 0 0 0 1000 1000 0 9\n"                                                             \
  "-6 1 3 3 0 503 -300 0 -360 500 173 0 1\n6 1 3 3 501 0 300 0 360 500 173 0 1\n"                  \
  "# note\n<rwgt>\n<wgt id='1'> 1.0 </wgt>\n</rwgt>\n</event>\n"

TEST_ON(ON_SERIAL, both_formats_give_the_momenta_in_the_order_of_the_process) {
  static const double expected[] = {500, 0,   0, 500, 500, 0,    0, -500,
                                    500, 300, 0, 360, 500, -300, 0, -360};
  const last_event reference =
      read_events(EVENT "ME 1\nChanId 1\nSelHel 2\nSelCol 0\n\n" EVENT "me 2.5D0");
  const last_event lhe = read_events(LHE_HEAD LHE_EVENT LHE_EVENT "</LesHouchesEvents>");
  EXPECT(reference.count == 2 && reference.details.square == 2.5 && reference.details.line == 11);
  EXPECT(lhe.count == 2 && lhe.details.alpha_s == 0.125 && isnan(lhe.details.square));
  for (int i = 0; i < 16; i++)
    EXPECT(reference.momenta[i] == expected[i] && lhe.momenta[i] == expected[i]);
}

TEST_ON(ON_SERIAL, a_bad_event_file_names_the_cause_and_the_line) {
  static const char *const cases[][3] = {
      {"", "parka-me-", "empty"},
      {"hello\n", ":1:", "expected \"Event\""},
      {"\x1F\x8B\x08", ":1:", "compressed"},
      {EVENT "4 1 0 0 1\nME 1\n", ":1:", "5 particles, but gg_tt has 4"},
      {"Event\n" BEAMS "ME 1\n", ":1:", "2 particles, but gg_tt has 4"},
      {"Event\n0 500 0 nan 500\n", ":2:", "\"nan\" is not a finite number"},
      {"Event\n0 500 0 500\n", ":2:", "found 4 numbers"},
      {"Event\n0 -500 0 0 500\n", ":2:", "must be positive"},
      {LHE_HEAD LHE_EVENT, ":19:", "cut off"},
      {LHE_HEAD "</LesHouchesEvents>\n", ":8:", "no events"},
      {LHE_HEAD "<event>\n2 1 1 1 1 1\n" LHE_BEAMS, ":8:", "2 particles"},
      {LHE_HEAD "<event>\n3 1 1 1 1 1\n" LHE_BEAMS "5 1 0 0 0 0 0 0 1 1 0 0 1\n",
       ":12:", "PDG code 5"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    EXPECT_ERROR(PARKA_ERROR_ARGUMENT, read_events(cases[i][0]), cases[i][1], cases[i][2]);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT,
               read_part("\xFF\xFE"
                         "E\0v\0",
                         6),
               "UTF-16");
}

TEST_ON(ON_SERIAL, a_file_cut_anywhere_inside_an_event_is_refused) {
  static const char reference[] = EVENT "ME 1\n" EVENT, lhe[] = LHE_HEAD LHE_EVENT;
  for (size_t length = strlen(EVENT "ME 1\nE"); length < strlen(reference); length++)
    EXPECT_ERROR(PARKA_ERROR_ARGUMENT, read_part(reference, length), "cut off");
  for (size_t length = 1; length < strlen(lhe); length++)
    EXPECT_ERROR(PARKA_ERROR_ARGUMENT, read_part(lhe, length), "cut off");
}
