#include "client/library/fault.h"

#include "common/base/problem.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 3, 0))) static void fill(fault *error, bool temporary,
                                                       const char *format, va_list arguments) {
    /* Formatted aside, so that the old text may be one of the arguments. */
    fault fresh = {.temporary = temporary};
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    text_make_printable(fresh.text);
    *error = fresh;
}

bool fault_set(fault *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(error, false, format, arguments);
    va_end(arguments);
    return false;
}

bool fault_set_temporary(fault *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(error, true, format, arguments);
    va_end(arguments);
    return false;
}
