"""A bad option or call stops CMake with a message that says what is wrong."""

from support import (
    CONSUMER_LISTS,
    HOST_ONLY,
    LIBRARY_ONLY,
    SOURCE,
    Case,
    gpu_spaces,
    installed,
    refusal,
)


class ParkaOptions(Case):
    def test_bad_values(self) -> None:
        cases = {
            "PARKA_ENABLE_OPENMP=maybe": "is 'maybe', and the valid values are AUTO, ON, OFF",
            "PARKA_ENABLE_CUDA=": "is '', and the valid values are AUTO, ON, OFF",
            "PARKA_DEFAULT_SPACE=gpu": "is 'gpu', and the valid values in this build are auto, serial",
            "PARKA_DEFAULT_SPACE=cuda": "is 'cuda', and the valid values in this build are auto, serial",
            "PARKA_ENABLE_OPENMP=ON CMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON": "is on, but .* has no OpenMP",
            "PARKA_ENABLE_CUDA=ON CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON": "is on, but no CUDA toolkit .* set CUDAToolkit_ROOT",
            "PARKA_ENABLE_HIP=ON CMAKE_FIND_ROOT_PATH=/none CMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY": "is on, but no HIP runtime .* set ROCM_PATH",
        }
        if "cuda" in gpu_spaces(installed(gpus=True)):
            cases["PARKA_ENABLE_CUDA=ON CMAKE_CUDA_ARCHITECTURES=sm_90"] = (
                "has 'sm_90': write, say, 80"
            )
            cases["PARKA_ENABLE_CUDA=ON CMAKE_CUDA_COMPILER=/none/nvcc"] = (
                "/none/nvcc.* does not exist"
            )
            too_new = self.folder / "g++-99"
            too_new.write_text('#!/bin/sh\nexec g++ -U__GNUC__ -D__GNUC__=99 "$@"\n')
            too_new.chmod(0o755)
            cases[f"PARKA_ENABLE_CUDA=ON CMAKE_CUDA_HOST_COMPILER={too_new}"] = (
                "is on, but nvcc says 'unsupported GNU version.* set CMAKE_CUDA_HOST_COMPILER"
            )
        for number, (settings, message) in enumerate(cases.items()):
            with self.subTest(settings):
                options = [*LIBRARY_ONLY, *HOST_ONLY, *(f"-D{each}" for each in settings.split())]
                self.assertRegex(
                    refusal("cmake", "-S", SOURCE, "-B", self.folder / str(number), *options),
                    message,
                )


class ConsumerProject(Case):
    def test_bad_calls(self) -> None:
        call = "parka_add_kernels(program kernels.h)"
        cases = [
            (call, "parka_add_kernels(kernels.h)", "needs an existing target"),
            (call, "parka_add_kernels(program)", "at least one kernel file"),
            (call, "parka_add_kernels(program kernel.h)", "kernel.h does not exist"),
            (call, "parka_add_kernels(program main.c)", "move its kernels to a header"),
            (
                call,
                "parka_add_kernels(program kernels.h SPACES gpu)",
                "'gpu', and the valid values",
            ),
            (
                call,
                "add_library(x INTERFACE)\nparka_add_kernels(x kernels.h)",
                "x compiles nothing",
            ),
            ("LANGUAGES C", "LANGUAGES NONE", "needs C among the project's LANGUAGES"),
            ("parka REQUIRED", "parka 99 REQUIRED", 'requested version "99"'),
        ]
        for number, (old, new, message) in enumerate(cases):
            with self.subTest(new):
                source = self.project(
                    {"CMakeLists.txt": CONSUMER_LISTS.replace(old, new)}, str(number)
                )
                prefix = f"-DCMAKE_PREFIX_PATH={installed()}"
                self.assertIn(
                    message, refusal("cmake", "-S", source, "-B", source / "build", prefix)
                )
