/* Execution spaces and their devices. */
#ifndef PARKA_SPACE_H
#define PARKA_SPACE_H

#include <parka/error.h>

PARKA_BEGIN_C

typedef enum parka_space {
  PARKA_DEFAULT_SPACE = -1, /* what $PARKA_SPACE names, or else the configured default */
  PARKA_SERIAL,
  PARKA_OPENMP,
  PARKA_CUDA,
  PARKA_HIP
} parka_space;

enum {
  PARKA_SPACE_COUNT = PARKA_HIP + 1,
  /* What $PARKA_DEVICE names, or else the device for this process's rank on its node. */
  PARKA_DEFAULT_DEVICE = -1
};

/* "serial", "openmp", "cuda" or "hip"; "unknown" for any other value. */
PARKA_API const char *parka_space_name(parka_space space);

/* The space of that name, in any letter case. */
PARKA_API parka_status parka_space_from_name(const char *name, parka_space *space);

/* Whether it is CUDA or HIP, whose memory the host cannot reach. */
PARKA_API bool parka_space_is_gpu(parka_space space);

/* Whether the space has a device that can run kernels: PARKA_SUCCESS, PARKA_ERROR_NOT_BUILT,
 * PARKA_ERROR_NO_DEVICE or PARKA_ERROR_ARCHITECTURE. This is a question, so the error handler does
 * not run; parka_last_error() gives the reason. */
PARKA_API parka_status parka_space_status(parka_space space);

/* The same question for one device. */
PARKA_API parka_status parka_device_status(parka_space space, int device);

/* The number of visible devices, usable or not: 1 for a built host space, 0 without a driver. */
PARKA_API int parka_device_count(parka_space space);

typedef struct parka_device_info {
  char name[256];
  char architecture[64]; /* "sm_90", "gfx90a", or the host's vector level */
  size_t memory_bytes;
  int processors;       /* multiprocessors, compute units, or host threads */
  int wave;             /* threads in a warp or wavefront; 1 on the host */
  int vector_bytes;     /* the host's vector width; 0 on a GPU */
  int max_team_threads; /* size x lanes; a kernel's own limit may be lower */
  size_t max_scratch;   /* per team; a kernel's own limit may be lower */
} parka_device_info;

/* Describes a visible device, usable or not. The defaults stand for what a new queue would get. */
PARKA_API parka_status parka_describe_device(parka_space space, int device,
                                             parka_device_info *info);

PARKA_END_C

#endif
