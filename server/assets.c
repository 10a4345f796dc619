#include "server/assets.h"

#include <string.h>

const asset *asset_at(const char *directory, const char *name) {
    size_t length = strlen(directory);
    for (const asset *file = assets; file->path; file++)
        if (!strncmp(file->path, directory, length) && !strcmp(file->path + length, name))
            return file;
    return NULL;
}
