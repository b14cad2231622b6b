/* Functions of libraries that are loaded at run time. */
#ifndef PARKA_TOOLS_SYMBOL_H
#define PARKA_TOOLS_SYMBOL_H

#include <dlfcn.h>

/* Sets a function pointer to the library's function of that name, or to nullptr. POSIX allows the
 * conversion that ISO C lacks. */
#define PARKA_FIND_FUNCTION(pointer, library, name)                                                \
  ((pointer) = __extension__(typeof(pointer)) dlsym(library, name))

#endif
