/* Prints the libraries that timed code calls, as this machine's loader finds them. */
#include <dlfcn.h>
#include <gmp.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { DIGEST_BYTES_SHOWN = 8 };

/* Two builds of one version can differ in speed, so the file's digest follows the version. */
static void print_library(const char *name, const char *version, void *function) {
    Dl_info library;
    FILE *file = dladdr(function, &library) ? fopen(library.dli_fname, "rb") : NULL;
    EVP_MD_CTX *hash = EVP_MD_CTX_new();
    if (!file || !hash || !EVP_DigestInit_ex(hash, EVP_sha256(), NULL)) {
        fprintf(stderr, "cannot read the file of the library %s\n", name);
        exit(1);
    }
    unsigned char block[1 << 16], digest[EVP_MAX_MD_SIZE];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;) {
        EVP_DigestUpdate(hash, block, length);
    }
    EVP_DigestFinal_ex(hash, digest, NULL);
    EVP_MD_CTX_free(hash);
    fclose(file);
    printf("%s %s, build ", name, version);
    for (int i = 0; i < DIGEST_BYTES_SHOWN; i++) {
        printf("%02x", digest[i]);
    }
    putchar('\n');
}

int main(void) {
    print_library("GMP", gmp_version, (void *)mpn_mul_n);
    print_library("OpenSSL", OpenSSL_version(OPENSSL_VERSION_STRING), (void *)OpenSSL_version);
    /* Timed code only copies memory with it, which a security update leaves as it is. */
    char libc[64] = "libc unknown";
#ifdef _CS_GNU_LIBC_VERSION
    confstr(_CS_GNU_LIBC_VERSION, libc, sizeof libc);
#endif
    puts(libc);
    return 0;
}
