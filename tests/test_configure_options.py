"""Finding ROCm, refusing its bad releases, the sanitizers, and the summary."""

from pathlib import Path

from support import HOST_ONLY, LIBRARY_ONLY, SOURCE, Case, Environment, refusal, run

# HIP's version in each release of ROCm.
RELEASES = {
    "5.4.2": "5.4.22803",
    "5.4.3": "5.4.22804",
    "5.7.1": "5.7.31921",
    "6.2.0": "6.2.41133",
    "6.2.1": "6.2.41134",
    "7.0.0": "7.0.51831",
}
HIP_ONLY = ["-DPARKA_ENABLE_CUDA=OFF", "-DPARKA_ENABLE_OPENMP=OFF"]
CLEAN = {"ROCM_PATH": "", "HIP_PATH": "", "HIPCXX": ""}


def write(path: Path, text: str = "") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


class Options(Case):
    def rocm(self, release: str, cards: str = "gfx000") -> Path:
        """The files of a standard ROCm that configuring looks at. Nothing is compiled with it."""
        root = self.folder / f"rocm-{release}"
        parts = zip(("MAJOR", "MINOR", "PATCH"), RELEASES[release].split("."), strict=True)
        lines = [f"#define HIP_VERSION_{name} {number}\n" for name, number in parts]
        write(root / "include/hip/hip_version.h", "".join(lines))
        write(root / "include/rocprim/rocprim.hpp")
        write(root / "lib/libamdhip64.so")
        write(root / "lib/llvm/bin/clang++", "#!/bin/sh\necho /elsewhere\n")
        write(root / "bin/rocm_agent_enumerator", f"#!/bin/sh\nprintf '%s\\n' {cards}\n")
        return root

    def command(self, *options: str) -> list[str | Path]:
        return ["cmake", "--fresh", "-S", SOURCE, "-B", self.folder, *LIBRARY_ONLY, *options]

    def summary(self, *options: str, env: Environment = None) -> dict[str, str]:
        output = run(*self.command(*options), env={**CLEAN, **(env or {})})
        rows = [line[5:] for line in output.splitlines() if line.startswith("--   ")]
        return {row[:15].strip(): row[15:] for row in rows}

    def test_rocm_that_miscompiles_is_refused(self) -> None:
        for release in "5.4.3", "5.7.1", "6.2.0":
            options = [*HIP_ONLY, f"-DROCM_PATH={self.rocm(release)}"]
            message = refusal(*self.command(*options, "-DPARKA_ENABLE_HIP=ON"), env=CLEAN)
            self.assertIn(f"has HIP {RELEASES[release]}, and ROCm 5.4.3 to 6.2.0", message)
            self.assertIn("PARKA_ALLOW_UNSAFE_ROCM=ON", message)
        self.assertRegex(self.summary(*options)["hip"], "^no: .*miscompile")
        self.assertRegex(self.summary(*options, "-DPARKA_ALLOW_UNSAFE_ROCM=ON")["hip"], "^yes")

    def test_the_releases_on_either_side_are_accepted(self) -> None:
        for release, targets in (
            ("5.4.2", "gfx90a gfx1030"),
            ("6.2.1", "gfx90a gfx1030 gfx942 gfx1100"),
            ("7.0.0", "gfx90a gfx1030 gfx942 gfx1100 gfx950"),
        ):
            root = self.rocm(release)
            self.assertEqual(
                self.summary(*HIP_ONLY, env={"ROCM_PATH": root})["hip"],
                f"yes: {RELEASES[release]}, for {targets}, with {root}/lib/llvm/bin/clang++",
            )

    def test_the_cards_that_are_present_are_the_targets(self) -> None:
        root = self.rocm("7.0.0", "gfx000 gfx942 gfx942 gfx9-4-generic gfx1100 gfx11-generic")
        self.assertIn("for gfx942 gfx1100,", self.summary(*HIP_ONLY, f"-DROCM_PATH={root}")["hip"])

    def test_the_summary_says_why_a_space_is_missing(self) -> None:
        summary = self.summary(*HOST_ONLY)
        self.assertEqual(summary["serial"], "yes")
        self.assertEqual(summary["cuda"], "no: PARKA_ENABLE_CUDA is off")

    def test_each_sanitizer_instruments_the_library(self) -> None:
        for name, symbols in ("Address", ["__asan_", "__ubsan_"]), ("thread", ["__tsan_"]):
            self.summary(*HOST_ONLY, f"-DPARKA_SANITIZE={name}", "-DCMAKE_BUILD_TYPE=Debug")
            run("cmake", "--build", self.folder, "--target", "parka")
            undefined = run("nm", "--undefined-only", self.folder / "core/libparka.a")
            for symbol in symbols:
                self.assertIn(symbol, undefined)

    def test_an_old_compiler_is_refused(self) -> None:
        old = self.folder / "old-gcc"
        write(old, '#!/bin/sh\nexec gcc -U__GNUC__ -D__GNUC__=15 "$@"\n')
        options = [*HOST_ONLY, f"-DCMAKE_C_COMPILER={old}"]
        self.assertRegex(refusal(*self.command(*options)), r"is version 15\..*needs GCC 16")
        self.assertIn("GNU 15.", self.summary(*options, "-DPARKA_ALLOW_OLD_COMPILER=ON")["build"])

    def test_an_unknown_sanitizer_is_refused(self) -> None:
        message = refusal(*self.command(*HOST_ONLY, "-DPARKA_SANITIZE=adress"))
        self.assertIn("the valid values are OFF, address, thread", message)

    def test_the_device_sanitizer_needs_hips_own_clang(self) -> None:
        options = [f"-DROCM_PATH={self.rocm('7.0.0')}", "-DCMAKE_HIP_ARCHITECTURES=gfx90a:xnack+"]
        message = refusal(*self.command(*HIP_ONLY, *options, "-DPARKA_SANITIZE=address"), env=CLEAN)
        self.assertIn("needs HIP's clang for the host too", message)

    def test_an_emulator_build_cannot_be_installed(self) -> None:
        summary = self.summary(*HIP_ONLY, "-DBUILD_TESTING=ON", "-DPARKA_TEST_EMULATOR=ON")
        self.assertRegex(summary["hip"], "^no: the test emulator")
        prefix = self.folder / "prefix"
        self.assertIn("tests only", refusal("cmake", "--install", self.folder, "--prefix", prefix))
        self.assertFalse(prefix.exists())
