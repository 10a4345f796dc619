/* Files that people try and that are not read. Private to common/formats. Any thread. */
#ifndef COMMON_FORMATS_FOREIGN_H
#define COMMON_FORMATS_FOREIGN_H

#include <stddef.h>

/* What the file is and what to do instead; static. NULL if it is none of them. */
const char *foreign_advice(const void *bytes, size_t size);

#endif
