#include "fiber.h"

#include <stdint.h>

enum { SAVED_REGISTERS = 6 };

__asm__(".pushsection .text\n"
        ".globl switch_fiber\n"
        ".hidden switch_fiber\n"
        ".type switch_fiber, @function\n"
        "switch_fiber:\n"
        "  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "  mov %rsp, (%rdi)\n"
        "  mov %rsi, %rsp\n"
        "  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "  ret\n"
        ".size switch_fiber, . - switch_fiber\n"
        ".popsection");

void *prepare_fiber(char *top, void (*start)(void)) {
  uintptr_t *stack = (uintptr_t *)top;
  *--stack = 0; /* where `start` would return to, which ends a debugger's backtrace */
  *--stack = (uintptr_t)start;
  return stack - SAVED_REGISTERS;
}
