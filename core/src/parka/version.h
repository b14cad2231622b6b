/* Parka's version. */
#ifndef PARKA_VERSION_H
#define PARKA_VERSION_H

#include <parka/function.h>

/* Of these headers. The build reads them from here. */
#define PARKA_VERSION_MAJOR 0
#define PARKA_VERSION_MINOR 1
#define PARKA_VERSION_PATCH 0

PARKA_BEGIN_C

/* Of the library in use, as "major.minor.patch". */
PARKA_API const char *parka_version(void);

PARKA_END_C

#endif
