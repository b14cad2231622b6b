/* Events and results for the tests. All memory lasts until the test ends. */
#ifndef ME_TEST_SAMPLE_H
#define ME_TEST_SAMPLE_H

#include <parka_me.h>
#include <test.h>

typedef struct sample {
  const parka_me_process *process;
  parka_me_parameters parameters;
  int64_t events;
  double *momenta;
} sample;

/* The process at `index`, or nullptr past the last. With $PARKA_TEST_SMALL set, for emulators and
 * sanitizers, there is one of each kernel, and five or six gluons are left to the Parke-Taylor
 * test. */
const parka_me_process *tested_process(int index);

/* No events yet, and the reference parameters. */
sample sample_of(const char *process);

/* Makes on-shell events at 1000 GeV, with the beams on the z axis. */
void fill(sample *s, int64_t events);

double *momentum(const sample *s, int64_t event, int particle);

/* 2 p_i.p_j */
double invariant(const sample *s, int64_t event, int i, int j);

/* Fills in the queue, the parameters, the events and the momenta, and returns the squares. */
double *evaluate_with(parka_queue *q, const sample *s, parka_me_options options,
                      parka_me_request request);
double *evaluate(parka_queue *q, const sample *s);

double *doubles(int64_t count);

#define EXPECT_CLOSE(actual, expected, relative)                                                   \
  EXPECT_NEAR(actual, expected, (relative) * fabs(expected))

/* Compares all events, and stops at the first difference. */
void expect_same(const sample *s, const double *actual, const double *expected, double relative);

#endif
