/* AES-256-GCM under a zero key, and SHA-256 in lanes, on the best code that the CPU can run. */

#include <intel-ipsec-mb.h>

static IMB_MGR *manager;
static DECLARE_ALIGNED(struct gcm_key_data key, 64);
static const uint8_t zeros[32];

void imb_start(void) {
    if (manager)
        return;
    manager = alloc_mb_mgr(0);
    init_mb_mgr_auto(manager, NULL);
    IMB_AES256_GCM_PRE(manager, zeros, &key);
}

void imb_gcm(int decrypt, uint8_t *buffer, size_t len, const uint8_t *ad, size_t ad_len, uint8_t *tag) {
    struct gcm_context_data context;
    if (decrypt)
        IMB_AES256_GCM_DEC(manager, &key, &context, buffer, buffer, len, zeros, ad, ad_len, tag, 16);
    else
        IMB_AES256_GCM_ENC(manager, &key, &context, buffer, buffer, len, zeros, ad, ad_len, tag, 16);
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
