/* Why something failed, in words for the user. The caller owns the struct. Any thread. */
#ifndef CLIENT_LIBRARY_FAULT_H
#define CLIENT_LIBRARY_FAULT_H

#include <stdbool.h>

typedef struct {
    bool temporary; /* another attempt may succeed */
    char text[1200];
} fault;

/* Both return false, for `return fault_set(...)`, and make the text safe to print. */
__attribute__((format(printf, 2, 3))) bool fault_set(fault *error, const char *format, ...);
__attribute__((format(printf, 2, 3))) bool fault_set_temporary(fault *error, const char *format,
                                                               ...);

#endif
