/* Preprocessor glue for the kernel macros. */
#ifndef PARKA_IMPL_PREPROCESSOR_H
#define PARKA_IMPL_PREPROCESSOR_H

/* Under -Wpedantic, clang 22 would report each __COUNTER__ at the user's call. A push and pop
 * around it has no effect inside another macro's arguments, so this holds for the rest of the file.
 */
#ifdef __has_warning
#if __has_warning("-Wc2y-extensions")
#pragma clang diagnostic ignored "-Wc2y-extensions"
#endif
#endif

#define PARKA_IMPL_PASTE(a, b) PARKA_IMPL_PASTE_NOW(a, b)
#define PARKA_IMPL_PASTE_NOW(a, b) a##b
#define PARKA_IMPL_STRING(x) PARKA_IMPL_STRING_NOW(x)
#define PARKA_IMPL_STRING_NOW(x) #x
#define PARKA_IMPL_UNPACK(...) __VA_ARGS__
#define PARKA_IMPL_APPLY(macro, ...) macro(__VA_ARGS__)

/* C11 wants at least one argument for `...`, hence the fillers. */
#define PARKA_IMPL_FIRST(...) PARKA_IMPL_FIRST_OF(__VA_ARGS__, ~)
#define PARKA_IMPL_FIRST_OF(a, ...) a
#define PARKA_IMPL_SECOND(...) PARKA_IMPL_SECOND_OF(__VA_ARGS__, ~)
#define PARKA_IMPL_SECOND_OF(a, b, ...) b

/* 1 for `(a, b)`, 0 for `a`. */
#define PARKA_IMPL_IS_TUPLE(x) PARKA_IMPL_SECOND(PARKA_IMPL_PROBE x, 0)
#define PARKA_IMPL_PROBE(...) ~, 1

/* `(a)` for `a`; a tuple stays as it is. */
#define PARKA_IMPL_TUPLE(x) PARKA_IMPL_PASTE(PARKA_IMPL_TUPLE_, PARKA_IMPL_IS_TUPLE(x))(x)
#define PARKA_IMPL_TUPLE_0(x) (x)
#define PARKA_IMPL_TUPLE_1(x) x

#define PARKA_IMPL_COUNT(...)                                                                      \
  PARKA_IMPL_COUNT_OF(__VA_ARGS__, 33, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, \
                      17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~)
#define PARKA_IMPL_COUNT_OF(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, \
                            a17, a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30,  \
                            a31, a32, a33, n, ...)                                                 \
  n

/* The same, but 99 for a list of tuples that is too long to count. */
#define PARKA_IMPL_LENGTH(...) PARKA_IMPL_COUNTED(PARKA_IMPL_COUNT(__VA_ARGS__))
#define PARKA_IMPL_COUNTED(n) PARKA_IMPL_SECOND(PARKA_IMPL_UNCOUNTED n, n)
#define PARKA_IMPL_UNCOUNTED(...) ~, 99

/* `m(head, item)` for each of up to 32 items after `head`, which lets the list be empty. */
#define PARKA_IMPL_EACH(m, ...)                                                                    \
  PARKA_IMPL_PASTE(PARKA_IMPL_EACH_, PARKA_IMPL_LENGTH(__VA_ARGS__))(m, __VA_ARGS__)
#define PARKA_IMPL_EACH_1(m, h)
#define PARKA_IMPL_EACH_2(m, h, x) m(h, x)
#define PARKA_IMPL_EACH_3(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_2(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_4(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_3(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_5(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_4(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_6(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_5(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_7(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_6(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_8(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_7(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_9(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_8(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_10(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_9(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_11(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_10(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_12(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_11(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_13(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_12(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_14(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_13(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_15(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_14(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_16(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_15(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_17(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_16(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_18(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_17(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_19(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_18(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_20(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_19(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_21(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_20(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_22(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_21(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_23(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_22(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_24(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_23(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_25(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_24(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_26(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_25(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_27(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_26(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_28(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_27(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_29(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_28(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_30(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_29(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_31(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_30(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_32(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_31(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_33(m, h, x, ...) m(h, x) PARKA_IMPL_EACH_32(m, h, __VA_ARGS__)
#define PARKA_IMPL_EACH_99(...)

/* The halves of a `(type, name)` pair. They accept a malformed one, for signature.h to report. */
#define PARKA_IMPL_TYPE_OF(...) PARKA_IMPL_FIRST_OF(__VA_ARGS__, ~)
#define PARKA_IMPL_NAME_OF(...) PARKA_IMPL_SECOND_OF(__VA_ARGS__, parka_unnamed, ~)
#define PARKA_IMPL_IS_PAIR(x) (PARKA_IMPL_COUNT(PARKA_IMPL_UNPACK x) == 2)

#endif
