#include "common/grade/denial.h"

#include "common/base/text.h"

#include <ctype.h>
#include <string.h>

enum { LAST_LINES = 5 }; /* counts and times may follow the answer */

static bool is_letter(char c) {
    return isalpha((unsigned char)c) || c & 0x80;
}

/* Not a count, a dump of the queue or a row of the maze. */
static bool is_words(const char *line) {
    bool has_word = false;
    for (const char *at = line; *at; at++)
        has_word |= is_letter(at[0]) && is_letter(at[1]) && at[0] != at[1];
    return has_word && !strpbrk(line, "0123456789#%*|") && !strstr(line, "\u2588") &&
           !strstr(line, "[]") && !strstr(line, "{}") && !strstr(line, "()");
}

bool find_denial(const char *output, const char *solved, char line[DENIAL_SIZE]) {
    const char *end = output + strlen(output);
    for (unsigned count = 0; *solved && count < LAST_LINES && end > output; count++) {
        while (end > output && isspace((unsigned char)end[-1]))
            end--;
        const char *start = end;
        while (start > output && start[-1] != '\n')
            start--;
        size_t length = (size_t)(end - start);
        end = start;
        if (length >= DENIAL_SIZE) continue;
        memcpy(line, start, length);
        line[length] = '\0';
        if (strchr(line, '(') && strchr(line, ',')) return false; /* still the search */
        if (!is_words(line) || strstr(solved, line)) continue;
        if (strstr(output, line) != start || strstr(start + length, line)) continue;
        text_make_printable(line);
        return true;
    }
    return false;
}
