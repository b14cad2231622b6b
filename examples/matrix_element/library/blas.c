/* The libraries are loaded on first use. A program therefore starts on a node that lacks them, and
 * pays for OpenBLAS's threads or cuBLAS's start-up only if it asks for them. */
#include "blas.h"

#include <dlfcn.h>
#include <parka_me.h>

typedef struct vendor {
  const char *file; /* empty if the build leaves it out */
  int no_transpose;
  const char *gemm[2], *create, *set_stream, *destroy;
} vendor;

static const vendor *vendor_of(parka_space space) {
  static const vendor openblas = {ME_OPENBLAS, 111,     {"cblas_dgemm", "cblas_sgemm"},
                                  nullptr,     nullptr, nullptr};
  static const vendor cublas = {ME_CUBLAS,
                                0,
                                {"cublasDgemm_v2", "cublasSgemm_v2"},
                                "cublasCreate_v2",
                                "cublasSetStream_v2",
                                "cublasDestroy_v2"};
  static const vendor hipblas = {
      ME_HIPBLAS,      111, {"hipblasDgemm", "hipblasSgemm"}, "hipblasCreate", "hipblasSetStream",
      "hipblasDestroy"};
  return space == PARKA_CUDA ? &cublas : space == PARKA_HIP ? &hipblas : &openblas;
}

enum { COLUMN_MAJOR = 102 };

typedef void host_dgemm(int, int, int, int, int, int, double, const void *, int, const void *, int,
                        double, void *, int);
typedef void host_sgemm(int, int, int, int, int, int, float, const void *, int, const void *, int,
                        float, void *, int);
typedef int device_gemm(void *, int, int, int, int, int, const void *, const void *, int,
                        const void *, int, const void *, void *, int);

#define FUNCTION(type, blas, name) (__extension__((type)dlsym((blas)->library, name)))

/* A library stays loaded: none of the three is safe to unload while its threads run. */
static void *load(const vendor *v) {
  void *library = *v->file ? dlopen(v->file, RTLD_LAZY) : nullptr;
  return library && dlsym(library, v->gemm[0]) ? library : nullptr;
}

bool parka_me_has_blas(parka_space space) { return load(vendor_of(space)) != nullptr; }

static parka_status checked(const char *function, int status) {
  if (status == 0) return PARKA_SUCCESS;
  return parka_raise("parka_me_evaluate", PARKA_ERROR_SYSTEM, "%s failed with status %d", function,
                     status);
}

parka_status me_blas_open(me_blas *blas, parka_queue *queue) {
  const parka_space space = parka_queue_space(queue);
  const vendor *v = vendor_of(space);
  *blas = (me_blas){.queue = queue, .library = load(v)};
  if (!blas->library)
    return parka_raise("parka_me_create", PARKA_ERROR_NOT_BUILT, "no BLAS colour sum on %s: %s",
                       parka_space_name(space), *v->file ? dlerror() : "this build leaves it out");
  if (!v->create) return PARKA_SUCCESS;
  const parka_status status =
      checked(v->create, FUNCTION(int (*)(void **), blas, v->create)(&blas->handle));
  if (status != PARKA_SUCCESS) return status;
  return checked(v->set_stream, FUNCTION(int (*)(void *, void *), blas,
                                         v->set_stream)(blas->handle, parka_queue_native(queue)));
}

void me_blas_close(me_blas *blas) {
  const char *destroy = blas->handle ? vendor_of(parka_queue_space(blas->queue))->destroy : nullptr;
  if (destroy) FUNCTION(int (*)(void *), blas, destroy)(blas->handle);
}

parka_status me_blas_multiply(const me_blas *blas, me_product p) {
  const vendor *v = vendor_of(parka_queue_space(blas->queue));
  const char *gemm = v->gemm[p.single];
  const int plain = v->no_transpose;
  if (blas->handle) {
    static const double doubles[] = {0, 1};
    static const float floats[] = {0, 1};
    const void *zero = p.single ? (const void *)floats : doubles;
    const void *one = p.single ? (const void *)(floats + 1) : doubles + 1;
    return checked(gemm, FUNCTION(device_gemm *, blas, gemm)(
                             blas->handle, plain, plain, p.length, p.size, p.size, one,
                             p.amplitudes, p.stride, p.square, p.size, zero, p.product, p.stride));
  }
  const parka_status status = parka_fence(blas->queue);
  if (status != PARKA_SUCCESS) return status;
  if (p.single) FUNCTION(host_sgemm *, blas, gemm)
  (COLUMN_MAJOR, plain, plain, p.length, p.size, p.size, 1, p.amplitudes, p.stride, p.square,
   p.size, 0, p.product, p.stride);
  else FUNCTION(host_dgemm *, blas, gemm)(COLUMN_MAJOR, plain, plain, p.length, p.size, p.size, 1,
                                          p.amplitudes, p.stride, p.square, p.size, 0, p.product,
                                          p.stride);
  return PARKA_SUCCESS;
}
