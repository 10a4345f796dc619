/* A content id: the first 128 bits of SHA-256. One thread at a time. */
#ifndef COMMON_BASE_DIGEST_H
#define COMMON_BASE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

enum { DIGEST_TEXT_SIZE = 33 };

typedef struct evp_md_ctx_st digest;

digest *digest_new(void);
void digest_add(digest *hash, const void *bytes, size_t size);

/* Adds them in little-endian order, so that every machine agrees. */
void digest_add_numbers(digest *hash, const uint32_t *numbers, size_t count);

/* Writes hex digits and frees the digest. */
void digest_finish(digest *hash, char text[DIGEST_TEXT_SIZE]);

#endif
