#include "arith/tuned/curve/jacobian.h"

/* Doubling for a = 0: 4M + 3S. */
void pb_jacobian_double(const pb_field *f, pb_jacobian *p) {
    if (pb_is_zero(p->z, f->limbs)) {
        return;
    }
    /* m = 3 x^2,  s = 4 x y^2;  x' = m^2 - 2 s,  y' = m (s - x') - 8 y^4,  z' = 2 y z */
    pb_element m, s, t, twice_y;
    f->add(twice_y, p->y, p->y);
    f->mul(p->z, p->z, twice_y);
    f->sqr(t, p->x);
    f->add(m, t, t);
    f->add(m, m, t);
    f->mul(t, p->y, twice_y);
    f->mul(s, p->x, t);
    f->add(s, s, s);
    f->sqr(p->x, m);
    f->sub(p->x, p->x, s);
    f->sub(p->x, p->x, s);
    f->sub(s, s, p->x);
    f->mul(p->y, m, s);
    f->sqr(t, t);
    f->sub(p->y, p->y, t);
    f->sub(p->y, p->y, t);
}

/* Mixed Jacobian-affine addition: 8M + 3S. */
void pb_jacobian_add(const pb_field *f, pb_jacobian *p, pb_ref addend) {
    if (!addend.point) {
        return;
    }
    pb_element y, h, r, t, v;
    (addend.negated ? pb_field_neg : pb_field_copy)(f, y, addend.point + f->limbs);
    if (pb_is_zero(p->z, f->limbs)) {
        pb_field_copy(f, p->x, addend.point);
        pb_field_copy(f, p->y, y);
        pb_field_copy(f, p->z, pb_one);
        return;
    }
    /* h = x2 z^2 - x,  r = y2 z^3 - y */
    f->sqr(t, p->z);
    f->mul(h, addend.point, t);
    f->sub(h, h, p->x);
    f->mul(t, t, p->z);
    f->mul(r, y, t);
    f->sub(r, r, p->y);
    if (pb_is_zero(h, f->limbs) && pb_is_zero(r, f->limbs)) {
        pb_jacobian_double(f, p);
        return;
    }
    /* v = x h^2;  x' = r^2 - h^3 - 2 v,  y' = r (v - x') - y h^3,  z' = z h, which is 0 for -p */
    f->mul(p->z, p->z, h);
    f->sqr(t, h);
    f->mul(v, p->x, t);
    f->mul(h, h, t);
    f->sqr(p->x, r);
    f->sub(p->x, p->x, h);
    f->sub(p->x, p->x, v);
    f->sub(p->x, p->x, v);
    f->sub(v, v, p->x);
    f->mul(v, v, r);
    f->mul(p->y, p->y, h);
    f->sub(p->y, v, p->y);
}

/* Batch normalisation, with one inversion for all points. */
void pb_to_affine(const pb_field *f, pb_ref *out, const pb_jacobian *points, size_t count) {
    dig_t *inverse = PB_NEW(dig_t, count * f->limbs), *affine = pb_new_points(f, count);
    for (size_t i = 0; i < count; i++) {
        pb_field_copy(f, inverse + i * f->limbs,
                      pb_is_zero(points[i].z, f->limbs) ? pb_one : points[i].z);
    }
    f->invert_all(inverse, count);
    for (size_t i = 0; i < count; i++, inverse += f->limbs, affine += 2 * f->limbs) {
        pb_element power;
        f->sqr(power, inverse);
        f->mul(affine, points[i].x, power);
        f->mul(power, power, inverse);
        f->mul(affine + f->limbs, points[i].y, power);
        out[i] = (pb_ref){pb_is_zero(points[i].z, f->limbs) ? NULL : affine, false};
    }
}

void pb_double_and_add(const pb_field *f, pb_ref *out, const pb_ref *addends, size_t chains,
                       size_t positions) {
    pb_jacobian *totals = PB_ZEROS(pb_jacobian, chains);
    for (size_t chain = 0; chain < chains; chain++) {
        for (size_t position = positions; position-- > 0;) {
            pb_jacobian_double(f, &totals[chain]);
            pb_jacobian_add(f, &totals[chain], addends[chain * positions + position]);
        }
    }
    pb_to_affine(f, out, totals, chains);
}
