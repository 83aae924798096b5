/* Batched hash to G1 and G2, with the same results as RELIC's. The steps and their names are those
 * of RFC 9380, "Hashing to Elliptic Curves". The batch shares its inversions, a Jacobi symbol picks
 * the candidate x before any square root is tried, the two mapped points are added before the
 * isogeny, and the cofactor is cleared for the whole batch.
 *
 * The maps' exceptional inputs are not handled: reaching one takes a preimage of SHA-256. */
#include "arith/tuned/tuned.h"

enum { N = RLC_FP_DIGS };

typedef struct {
    const dig_t *coefficients;
    int degree;
} polynomial;

/* RELIC's constants. With an isogeny the map is simplified SWU, onto y^2 = x^3 + c[2] x + c[3], and
 * c[0] is -c[3] / c[2]. Without, it is Shallue-van de Woestijne. */
typedef struct {
    const pb_field *f;
    const dig_t *u, *c[4], *b;
    bool has_isogeny;
    polynomial x_numerator, y_numerator, x_denominator, y_denominator;
} map;

#define MAP_OF(field, EP, iso)                                                                     \
    (map) {                                                                                        \
        .f = field, .u = (dig_t *)core_get()->EP##_map_u,                                          \
        .c = {(dig_t *)core_get()->EP##_map_c[0], (dig_t *)core_get()->EP##_map_c[1],              \
              (dig_t *)core_get()->EP##_map_c[2], (dig_t *)core_get()->EP##_map_c[3]},             \
        .b = (dig_t *)core_get()->EP##_b, .has_isogeny = EP##_curve_is_ctmap(),                    \
        .x_numerator = {(dig_t *)(iso)->xn, (iso)->deg_xn},                                        \
        .y_numerator = {(dig_t *)(iso)->yn, (iso)->deg_yn},                                        \
        .x_denominator = {(dig_t *)(iso)->xd, (iso)->deg_xd},                                      \
        .y_denominator = {(dig_t *)(iso)->yd, (iso)->deg_yd},                                      \
    }

/* Two field elements for each name. */
static dig_t *hash_to_field(const pb_field *f, pb_names names) {
    static const uint8_t domain[] = "RELIC";
    int each = (FP_PRIME + ep_param_level() + 7) / 8, pieces = (int)(2 * f->limbs / N);
    uint8_t *bytes = PB_NEW(uint8_t, (size_t)(pieces * each));
    dig_t *elements = PB_NEW(dig_t, 2 * names.count * f->limbs), *next = elements;
    bn_t number;
    bn_new(number);
    for (const pb_name *name = names.at; name < names.at + names.count; name++) {
        md_xmd(bytes, pieces * each, name->bytes, (int)name->length, domain, sizeof domain - 1);
        for (int piece = 0; piece < pieces; piece++, next += N) {
            bn_read_bin(number, bytes + piece * each, each);
            fp_prime_conv(next, number);
        }
    }
    return elements;
}

/* The parity of the first coordinate that is not zero. */
static bool sgn0(const pb_field *f, const dig_t *a) {
    bn_t number;
    bn_new(number);
    fp_prime_back(number, f->limbs > N && fp_is_zero(a) ? a + N : a);
    return !bn_is_even(number);
}

/* Writes the right-hand side of the curve equation at the point's x into its y, and returns it. */
static const dig_t *curve_rhs(const map *m, dig_t *point) {
    const pb_field *f = m->f;
    dig_t *y = point + f->limbs;
    f->sqr(y, point);
    if (m->has_isogeny) {
        f->add(y, y, m->c[2]);
    }
    f->mul(y, y, point);
    f->add(y, y, m->has_isogeny ? m->c[3] : m->b);
    return y;
}

/* s = u t^2 and s^2 + s for simplified SWU; s = c[0] t^2 and 1 - s^2 for the other. */
static void denominator(const map *m, dig_t *s, dig_t *out, const dig_t *t) {
    const pb_field *f = m->f;
    f->sqr(s, t);
    f->mul(s, s, m->has_isogeny ? m->u : m->c[0]);
    f->sqr(out, s);
    if (m->has_isogeny) {
        f->add(out, out, s);
    } else {
        f->sub(out, pb_one, out);
    }
}

/* Simplified SWU: x is c[0] (1 + inverse) if that is on the curve, else s times that. */
static void map_sswu(const map *m, dig_t *point, const dig_t *s, const dig_t *inverse) {
    const pb_field *f = m->f;
    f->add(point, pb_one, inverse);
    f->mul(point, point, m->c[0]);
    if (!f->is_square(curve_rhs(m, point))) {
        f->mul(point, point, s);
        curve_rhs(m, point);
    }
}

/* Shallue-van de Woestijne: x is the first on the curve of c[1] -+ c[2] t (1 - s) inverse and
 * u + c[3] ((1 + s)^2 inverse)^2. */
static void map_svdw(const map *m, dig_t *point, const dig_t *s, const dig_t *inverse,
                     const dig_t *t) {
    const pb_field *f = m->f;
    pb_element offset;
    f->sub(offset, pb_one, s);
    f->mul(offset, offset, t);
    f->mul(offset, offset, inverse);
    f->mul(offset, offset, m->c[2]);
    for (int candidate = 0; candidate < 2; candidate++) {
        (candidate ? f->add : f->sub)(point, m->c[1], offset);
        if (f->is_square(curve_rhs(m, point))) {
            return;
        }
    }
    f->add(point, pb_one, s);
    f->sqr(point, point);
    f->mul(point, point, inverse);
    f->sqr(point, point);
    f->mul(point, point, m->c[3]);
    f->add(point, point, m->u);
    curve_rhs(m, point);
}

static pb_ref *map_to_curve(const map *m, const dig_t *elements, size_t count) {
    const pb_field *f = m->f;
    dig_t *s = PB_NEW(dig_t, count * f->limbs), *inverses = PB_NEW(dig_t, count * f->limbs);
    for (size_t at = 0; at < count * f->limbs; at += f->limbs) {
        denominator(m, s + at, inverses + at, elements + at);
    }
    f->invert_all(inverses, count);
    pb_ref *points = PB_NEW(pb_ref, count);
    for (size_t i = 0, at = 0; i < count; i++, at += f->limbs) {
        dig_t *point = pb_new_points(f, 1), *y = point + f->limbs;
        if (m->has_isogeny) {
            map_sswu(m, point, s + at, inverses + at);
        } else {
            map_svdw(m, point, s + at, inverses + at, elements + at);
        }
        f->root(y, y);
        points[i] = (pb_ref){point, sgn0(f, y) != sgn0(f, elements + at)};
    }
    return points;
}

static void evaluate(const pb_field *f, dig_t *out, polynomial p, const dig_t *x) {
    pb_field_copy(f, out, p.coefficients + (size_t)p.degree * f->limbs);
    for (size_t i = (size_t)p.degree; i-- > 0;) {
        f->mul(out, out, x);
        f->add(out, out, p.coefficients + i * f->limbs);
    }
}

static void apply_isogeny(const map *m, dig_t *points, size_t count) {
    const pb_field *f = m->f;
    size_t n = f->limbs;
    dig_t *denominators = pb_new_points(f, count);
    for (size_t at = 0; at < 2 * n * count; at += 2 * n) {
        evaluate(f, denominators + at, m->x_denominator, points + at);
        evaluate(f, denominators + at + n, m->y_denominator, points + at);
    }
    f->invert_all(denominators, 2 * count);
    for (size_t at = 0; at < 2 * n * count; at += 2 * n) {
        pb_element numerator;
        evaluate(f, numerator, m->y_numerator, points + at);
        f->mul(numerator, numerator, denominators + at + n);
        f->mul(points + at + n, points + at + n, numerator);
        evaluate(f, numerator, m->x_numerator, points + at);
        f->mul(points + at, numerator, denominators + at);
    }
}

static void hash_chunk(const map *m, dig_t *out, pb_names names) {
    const pb_field *f = m->f;
    pb_ref *halves = map_to_curve(m, hash_to_field(f, names), 2 * names.count);

    /* The chord rule does not involve the curve's coefficients, so it holds before the isogeny. */
    dig_t *points = pb_new_points(f, names.count);
    pb_addition *additions = PB_NEW(pb_addition, names.count);
    for (size_t i = 0; i < names.count; i++) {
        additions[i] = (pb_addition){&halves[2 * i], halves[2 * i + 1], points + i * 2 * f->limbs};
    }
    pb_batch_add(f, additions, names.count);
    for (size_t i = 0; i < names.count; i++) {
        pb_write_affine(f, additions[i].space, halves[2 * i]);
    }
    if (m->has_isogeny) {
        apply_isogeny(m, points, names.count);
    }
    pb_clear_cofactor(f, out, points, names.count);
}

/* Try-and-increment, as RELIC does over Fp4: counts up from the digest until x is on the curve. */
static void try_and_increment(const pb_field *f, dig_t *out, pb_names names) {
    const map m = {.f = f, .b = (dig_t *)core_get()->ep4_b};
    dig_t *points = PB_ZEROS(dig_t, names.count * 2 * f->limbs);
    for (size_t i = 0; i < names.count; i++) {
        dig_t *point = points + i * 2 * f->limbs, *y = point + f->limbs;
        uint8_t digest[RLC_MD_LEN];
        bn_t number;
        bn_new(number);
        md_map(digest, names.at[i].bytes, (int)names.at[i].length);
        bn_read_bin(number, digest, sizeof digest);
        fp_prime_conv(point, number);
        while (!f->is_square(curve_rhs(&m, point))) {
            f->add(point, point, pb_one);
        }
        f->root(y, y);
    }
    pb_clear_cofactor(f, out, points, names.count);
    for (size_t i = 0; i < names.count; i++, out += 2 * f->limbs) {
        if (pb_sign_of_y(out + f->limbs, f->limbs / N)) {
            pb_field_neg(f, out + f->limbs, out + f->limbs);
        }
    }
}

void pb_tuned_hash(const pb_group_ops *group, dig_t *out, pb_names names) {
    const pb_field *f = pb_fields[group->id];
    for (size_t start = 0; start < names.count; start += PB_CHUNK) {
        pb_mark mark = pb_here();
        pb_names chunk = {PB_MIN(names.count - start, PB_CHUNK), names.at + start};
        dig_t *results = out + start * group->limbs;
        if (group->id == PB_G1) {
            hash_chunk(&MAP_OF(f, ep, ep_curve_get_iso()), results, chunk);
        } else if (PB_G2_DEGREE == 2) {
            hash_chunk(&MAP_OF(f, ep2, ep2_curve_get_iso()), results, chunk);
        } else {
            try_and_increment(f, results, chunk);
        }
        pb_release(mark);
    }
}
