/* The colour matrices, against values worked out from the SU(3) Fierz identity. */
#include "../library/colour.h"

#include <test.h>

static void expect_first_row(const char *process, int64_t denominator, int count,
                             const int64_t *numerators) {
  me_colour colour;
  EXPECT(me_colour_create(me_process_of(parka_me_find_process(process)), &colour));
  for (int f = 0; f < count; f++)
    EXPECT_INT(me_colour_numerator(&colour, 0, f) * denominator,
               numerators[f] * colour.denominator);
  me_colour_destroy(&colour);
}

TEST_ON(ON_SERIAL, colour_matrices_have_the_textbook_entries) {
  expect_first_row("ee_mumu", 1, 1, (const int64_t[]){1});
  expect_first_row("heft_gg_bb", 3, 3, (const int64_t[]){16, -2, 6});
  expect_first_row("gg_ttg", 9, 6, (const int64_t[]){64, -8, -8, 1, 1, 10});
  expect_first_row("gg_ttgg", 54, 6, (const int64_t[]){512, -64, -64, 8, 8, 80});
  expect_first_row("gu_ttu", 1, 4, (const int64_t[]){12, 0, 4, 4});
  /* N C_F^n, and -1/8 of it for two neighbours swapped. */
  expect_first_row("gg_ttggg", 81, 2, (const int64_t[]){1024, -128});
  expect_first_row("gg_ttgggg", 243, 2, (const int64_t[]){4096, -512});
}

/* The sum over all orderings is the symmetrised product of generators, whose square is the same
 * however the gluons are named. */
TEST_ON(ON_SERIAL, every_row_of_a_matrix_of_orderings_has_the_same_sum) {
  me_colour colour;
  EXPECT(me_colour_create(me_process_of(parka_me_find_process("gg_ttgggg")), &colour));
  int64_t first = 0;
  for (int a = 0; a < colour.flows; a++) {
    int64_t sum = 0;
    for (int b = 0; b < colour.flows; b++) sum += me_colour_numerator(&colour, a, b);
    if (a == 0) first = sum;
    if (!EXPECT_INT(sum, first)) break;
  }
  me_colour_destroy(&colour);
}
