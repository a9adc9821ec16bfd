/* AES-256-GCM with a zero nonce, and SHA-256 in lanes, on the best code that the CPU can run. */

#include <intel-ipsec-mb.h>
#include <stdlib.h>

#if IMB_VERSION_NUM < IMB_VERSION(2, 0, 0)
#error "older releases lack the fastest kernels"
#endif

extern __typeof__(aes_gcm_pre_256_sse) aes_gcm_pre_256_vaes_avx2;
extern __typeof__(aes_gcm_enc_256_sse) aes_gcm_enc_256_vaes_avx2, aes_gcm_dec_256_vaes_avx2;

static IMB_MGR *manager;

void imb_start(void) {
    if (manager)
        return;
    manager = alloc_mb_mgr(0);
    init_mb_mgr_auto(manager, NULL);
    /* The manager withholds this kernel from a CPU without GFNI, which the kernel does not use. */
    const uint64_t needed = IMB_CPUFLAGS_AVX2 | IMB_FEATURE_VAES | IMB_FEATURE_VPCLMULQDQ;
    if ((manager->features & needed) == needed && !(manager->features & IMB_FEATURE_GFNI)) {
        manager->gcm256_pre = aes_gcm_pre_256_vaes_avx2;
        manager->gcm256_enc = aes_gcm_enc_256_vaes_avx2;
        manager->gcm256_dec = aes_gcm_dec_256_vaes_avx2;
    }
}

struct gcm_key_data *imb_gcm_key(const uint8_t *bytes) {
    struct gcm_key_data *key = aligned_alloc(64, (sizeof *key + 63) / 64 * 64);
    IMB_AES256_GCM_PRE(manager, bytes, key);
    return key;
}

void imb_gcm(const struct gcm_key_data *key, int decrypt, const uint8_t *from, uint8_t *to, size_t len,
             const uint8_t *ad, size_t ad_len, uint8_t *tag) {
    static const uint8_t nonce[16];
    struct gcm_context_data context;
    (decrypt ? manager->gcm256_dec : manager->gcm256_enc)(key, &context, to, from, len, nonce, ad, ad_len, tag, 16);
}

void imb_sha256_submit(const uint8_t *message, size_t len, uint8_t *digest) {
    IMB_JOB *job = IMB_GET_NEXT_JOB(manager);
    job->cipher_mode = IMB_CIPHER_NULL;
    job->cipher_direction = IMB_DIR_ENCRYPT;
    job->chain_order = IMB_ORDER_HASH_CIPHER;
    job->hash_alg = IMB_AUTH_SHA_256;
    job->src = message;
    job->hash_start_src_offset_in_bytes = 0;
    job->msg_len_to_hash_in_bytes = len;
    job->auth_tag_output = digest;
    job->auth_tag_output_len_in_bytes = 32;
    IMB_SUBMIT_JOB_NOCHECK(manager);
}

void imb_sha256_finish(void) {
    while (IMB_FLUSH_JOB(manager))
        ;
}
