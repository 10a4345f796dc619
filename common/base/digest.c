#include "common/base/digest.h"

#include "common/base/memory.h"

#include <endian.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>

digest *digest_new(void) {
    digest *hash = EVP_MD_CTX_new();
    if (hash && EVP_DigestInit_ex(hash, EVP_sha256(), NULL)) return hash;
    fputs("mazecast: OpenSSL cannot start SHA-256\n", stderr);
    abort();
}

void digest_add(digest *hash, const void *bytes, size_t size) {
    EVP_DigestUpdate(hash, bytes, size);
}

void digest_add_numbers(digest *hash, const uint32_t *numbers, size_t count) {
    uint32_t chunk[256];
    for (size_t done = 0; done < count;) {
        size_t length = LESSER(count - done, COUNT_OF(chunk));
        for (size_t i = 0; i < length; i++)
            chunk[i] = htole32(numbers[done++]);
        digest_add(hash, chunk, length * sizeof *chunk);
    }
}

void digest_finish(digest *hash, char text[DIGEST_TEXT_SIZE]) {
    unsigned char bytes[EVP_MAX_MD_SIZE];
    EVP_DigestFinal_ex(hash, bytes, NULL);
    EVP_MD_CTX_free(hash);
    for (size_t i = 0; i < DIGEST_TEXT_SIZE / 2; i++)
        snprintf(text + 2 * i, 3, "%02x", bytes[i]);
}
