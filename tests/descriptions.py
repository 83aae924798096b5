"""Scheme descriptions for tests, beyond those that the catalog ships."""

from pairbench.families.abe.designer import shipped

SHIPPED = shipped()


def edited(text, *replacements):
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


GPSW06_POLYNOMIAL = edited(
    SHIPPED["gpsw06"],
    *('master = "alpha"\nhashed = "h[a]"', 'degree = 9\nmaster = "alpha, b[i]"'),
    *("h[rho(j)]", "sum(i, b[i]*x(rho(j))^i)"),
    *("h[a]", "sum(i, b[i]*x(a)^i)"),
)

GPSW06_BOUNDED = """
name = "GPSW06, bounded"
policy = "key"
uses = "one"
master = "alpha, t[a]"
key = "K[j] = share(alpha)/t[rho(j)]"
ct_random = "s"
ct = "C[a] = s*t[a]"
mask = "alpha*s"
decrypt = "sum(j, eps[j]*K[j]*C[rho(j)])"
"""

WAT11_Z_IN_BOTH = SHIPPED["wat11-z"] + 'both = "b"\n'

# Wat11-I in disguise: names that C or our harness has, fractions, and hubs with several partners.
AWKWARD_CP = """
name = "*/ #include <stdio.h> /* \\" %s"
policy = "ciphertext"
master = "int, main, pk, NULL, pb_lift[a]"
key_random = "S, in, y1[a]"
key = '''
  key     = (int - S*main)/(pk + 2*NULL) + in
  key'    = -in/2
  setup   = S
  terms   = -S
  K_1[a]  = S*pb_lift[a]^2 + y1[a]
  enum[a] = y1[a]/3
'''
ct_random = "policy, lambda, gamma, policy[j], policy_j"
ct = '''
  ct     = (policy + policy_j)*(pk + 2*NULL)
  if[j]  = (share(policy + policy_j) + gamma)*main + policy[j]*pb_lift[rho(j)]^2 + 5*lambda
  used   = lambda
  target = gamma*main
  do[j]  = policy[j]
'''
mask = "int*(policy + policy_j)"
decrypt = '''
  (key + 2*key')*ct
  + sum(j, eps[j]*(setup*(if[j] - 5*used) + terms*target - (K_1[rho(j)] - 3*enum[rho(j)])*do[j]))
'''
"""

# GPSW06 with every kind of base in one sum.
AWKWARD_KP = """
name = "Every base"
policy = "key"
master = "alpha"
fixed = "f[a]"
hashed = "h[a], H[a], g, k"
key_random = "r, r[j]"
key = '''
  K[j] = share(alpha + r) + r[j]*(h[rho(j)] - H[rho(j)] + g + f[rho(j)]) - k
  L[j] = r[j]
  M    = k
  R    = r
'''
ct_random = "s"
ct = "C0 = s;  C[a] = s*(h[a] - H[a] + g + f[a])"
mask = "alpha*s"
decrypt = "sum(j, eps[j]*((K[j] + M)*C0 - L[j]*C[rho(j)])) - R*C0"
"""

# Waters's scheme as it is pasted from a paper.
PASTED = """
name = "Схема"
policy = "CP"
master = "α, a, β\u2032, \u03b3[a]"
key_random = "t"
key = "K = (α + a·t)·β\u2032^-1;  L = t;  K[a] = t/\u03b3[a]^2"
ct_random = "s, y0[j]"
ct = '''
  C\u2032 = s·β\u2032
  C[j] = a·share(s)
         \u2212 y0[j]·\u03b3[ρ(j)]^(-2)
  D[j] = y0[j]
'''
mask = "α·s"
decrypt = "K·C\u2032 \u2212 sum(j, ε[j]·(L·C[j] + K[ρ(j)]·D[j]))"
"""

FURTHER = {
    "gpsw06-polynomial": GPSW06_POLYNOMIAL,
    "gpsw06-bounded": GPSW06_BOUNDED,
    "wat11-z-in-both": WAT11_Z_IN_BOTH,
    "awkward-cp": AWKWARD_CP,
    "awkward-kp": AWKWARD_KP,
    "pasted": PASTED,
}
EVERY = SHIPPED | FURTHER
