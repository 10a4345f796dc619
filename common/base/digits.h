/* Writes numbers many times faster than printf or jansson, for steps and long paths. Each writes
 * at `out`, which must have room, and returns the end. Any thread. */
#ifndef COMMON_BASE_DIGITS_H
#define COMMON_BASE_DIGITS_H

#include <stdint.h>
#include <string.h>

#define PUT_LITERAL(out, text) ((char *)memcpy(out, text, sizeof(text) - 1) + sizeof(text) - 1)

enum { PAIR_MAX_BYTES = sizeof "[65535,65535]," };

static inline char *put_number(char *out, uint32_t number) {
    char *end = out + 1 + (number >= 10) + (number >= 100) + (number >= 1000);
    for (uint32_t rest = number / 10000; rest; rest /= 10)
        end++;
    for (char *digit = end; digit > out; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

/* 700 as 7, 750 as 7.5, 741 as 7.41. */
static inline char *put_hundredths(char *out, uint32_t amount) {
    out = put_number(out, amount / 100);
    if (amount % 100 == 0) return out;
    *out++ = '.';
    *out++ = (char)('0' + amount / 10 % 10);
    if (amount % 10) *out++ = (char)('0' + amount % 10);
    return out;
}

static inline char *put_pair(char *out, uint32_t x, uint32_t y) {
    *out++ = '[';
    out = put_number(out, x);
    *out++ = ',';
    out = put_number(out, y);
    *out++ = ']';
    return out;
}

#endif
