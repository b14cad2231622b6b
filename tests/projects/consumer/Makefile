PARKA_KERNELS = kernels.h
include $(shell pkg-config --variable=makefile parka)
CPPFLAGS += $(PARKA_CPPFLAGS) -MMD
LDLIBS += $(PARKA_LDLIBS)

main: main.o $(PARKA_OBJECT)

-include main.d
