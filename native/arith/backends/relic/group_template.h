/* Included by groups.c once for each source group. RELIC(name) is RELIC's name in that group,
 * CURVE(name) on its curve and FIELD(name) in its field. */

void OWN(load)(RELIC(t) out, const dig_t *point) {
    memset(out, 0, sizeof(RELIC(t)));
    out->coord = BASIC;
    if (!pb_is_zero(point, LIMBS)) {
        memcpy(out->x, point, sizeof out->x);
        memcpy(out->y, point + LIMBS / 2, sizeof out->y);
        memcpy(out->z, core_get()->one.dp, sizeof(fp_t));
    }
}

void OWN(save)(dig_t *out, RELIC(t) point) {
    if (RELIC(is_infty)(point)) {
        memset(out, 0, LIMBS * sizeof *out);
        return;
    }
    RELIC(norm)(point, point);
    memcpy(out, point->x, sizeof point->x);
    memcpy(out + LIMBS / 2, point->y, sizeof point->y);
}

static void OWN(load_product)(RELIC(t) point, bn_t scalar, const pb_product *product) {
    OWN(load)(point, product->point);
    pb_to_bn(scalar, product->scalar);
}

static void OWN(generator)(dig_t *out) {
    RELIC(t) point;
    RELIC(get_gen)(point);
    OWN(save)(out, point);
}

static void OWN(negate)(dig_t *point) {
    for (dig_t *y = point + LIMBS / 2; y < point + LIMBS; y += RLC_FP_DIGS) {
        fp_neg(y, y);
    }
}

static void OWN(multiply)(dig_t *out, const pb_product *product) {
    RELIC(t) point, result;
    bn_t scalar;
    OWN(load_product)(point, scalar, product);
    RELIC(mul)(result, point, scalar);
    OWN(save)(out, result);
}

static void OWN(multiply_comb)(dig_t *out, const pb_product *product) {
    RELIC(t) result;
    bn_t scalar;
    pb_to_bn(scalar, product->scalar);
    RELIC(mul_fix)(result, product->table, scalar);
    OWN(save)(out, result);
}

static void OWN(multiply_two)(dig_t *out, const pb_product *products) {
    RELIC(t) points[2], result;
    bn_t scalars[2];
    OWN(load_product)(points[0], scalars[0], &products[0]);
    OWN(load_product)(points[1], scalars[1], &products[1]);
    RELIC(mul_sim)(result, points[0], scalars[0], points[1], scalars[1]);
    OWN(save)(out, result);
}

static void OWN(multiply_many)(dig_t *out, const pb_product *products, size_t count) {
    /* mul_sim_lot keeps its scratch on the stack: 4 KiB a term over Fp4, and else under 2. */
    enum { MOST_TERMS = DEGREE == 4 ? 512 : 2048 };
    pb_mark mark = pb_here();
    RELIC(t) *points = PB_NEW(RELIC(t), PB_MIN(count, MOST_TERMS));
    bn_t *scalars = PB_NEW(bn_t, PB_MIN(count, MOST_TERMS));
    RELIC(t) total, part;
    RELIC(set_infty)(total);
    for (size_t start = 0; start < count; start += MOST_TERMS) {
        size_t terms = PB_MIN(count - start, MOST_TERMS);
        for (size_t i = 0; i < terms; i++) {
            OWN(load_product)(points[i], scalars[i], &products[start + i]);
        }
        RELIC(mul_sim_lot)(part, points, scalars, (int)terms);
        RELIC(add)(total, total, part);
    }
    OWN(save)(out, total);
    pb_release(mark);
}

static void OWN(add_all)(dig_t *out, const dig_t *const *points, size_t count) {
    RELIC(t) total, point;
    RELIC(set_infty)(total);
    for (size_t i = 0; i < count; i++) {
        OWN(load)(point, points[i]);
        RELIC(add)(total, total, point);
    }
    OWN(save)(out, total);
}

static void OWN(make_comb)(void *table, const dig_t *point) {
    RELIC(t) base;
    OWN(load)(base, point);
    RELIC(mul_pre)(table, base);
}

static void OWN(hash)(dig_t *out, pb_name name) {
    RELIC(t) point;
    RELIC(map)(point, name.bytes, (int)name.length);
    OWN(save)(out, point);
    /* Over Fp4 RELIC keeps the sign that its square root gave, which is random where p = 1 mod 4.
     */
    if (DEGREE == 4 && pb_sign_of_y(out + LIMBS / 2, DEGREE)) {
        OWN(negate)(out);
    }
}

static void OWN(encode)(uint8_t *out, const dig_t *point, bool compressed) {
    out[0] = compressed ? 2 + pb_sign_of_y(point + LIMBS / 2, DEGREE) : 4;
    pb_write_coordinates(out + 1, point, compressed ? DEGREE : 2 * DEGREE);
}

static bool OWN(root)(dig_t *out, const dig_t *a) {
    FIELD(t) square, root;
    memcpy(square, a, sizeof square);
    bool found = FIELD(srt)(root, square);
    memcpy(out, root, sizeof root);
    return found;
}

/* RELIC's read_bin cannot be used: on bad bytes it only prints an error, and goes on. */
static bool OWN(decompress)(dig_t *out, const uint8_t *bytes, pb_square_root *root) {
    RELIC(t) point = {0};
    FIELD(t) square;
    if ((bytes[0] != 2 && bytes[0] != 3) ||
        !pb_read_coordinates((dig_t *)point->x, bytes + 1, DEGREE)) {
        return false;
    }
    CURVE(rhs)(square, point);
    if (FIELD(is_zero)(square) || !root((dig_t *)point->y, (dig_t *)square)) {
        return false;
    }
    if (pb_sign_of_y((dig_t *)point->y, DEGREE) != (bytes[0] == 3)) {
        FIELD(neg)(point->y, point->y);
    }
    memcpy(out, point->x, sizeof point->x);
    memcpy(out + LIMBS / 2, point->y, sizeof point->y);
    return true;
}

static bool OWN(in_subgroup)(const dig_t *point) {
    RELIC(t) loaded;
    OWN(load)(loaded, point);
    return RELIC(is_valid)(loaded);
}

const pb_group_ops GROUP_OPS = {
    .id = ID,
    .limbs = LIMBS,
    .comb_bytes = RLC_EP_TABLE * sizeof(RELIC(t)),
    .generator = OWN(generator),
    .negate = OWN(negate),
    .multiply = OWN(multiply),
    .multiply_comb = OWN(multiply_comb),
    .multiply_two = OWN(multiply_two),
    .multiply_many = OWN(multiply_many),
    .add_all = OWN(add_all),
    .make_comb = OWN(make_comb),
    .hash = OWN(hash),
    .compressed_bytes = 1 + DEGREE * RLC_FP_BYTES,
    .encode = OWN(encode),
    .decompress = OWN(decompress),
    .root = OWN(root),
    .in_subgroup = OWN(in_subgroup),
};

#undef ID
#undef LIMBS
#undef DEGREE
#undef CURVE
#undef FIELD
#undef GROUP_OPS
#undef RELIC
#undef OWN
