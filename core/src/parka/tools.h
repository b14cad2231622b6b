/* Profiling. $PARKA_PROFILE and $KOKKOS_TOOLS_LIBS turn it on, with no rebuild. */
#ifndef PARKA_TOOLS_H
#define PARKA_TOOLS_H

#include <parka/error.h>

PARKA_BEGIN_C

/* Opens a named region of the calling thread's time, which profiles show. Regions nest. The name is
 * copied. */
PARKA_API parka_status parka_region_begin(const char *name);

/* Closes this thread's innermost open region. */
PARKA_API parka_status parka_region_end(void);

/* If profiling is on, waits for every queue and ends it as the program's exit would. For tools that
 * must finish before MPI_Finalize, and for programs that never reach exit. */
PARKA_API void parka_profile_finish(void);

PARKA_END_C

#endif
