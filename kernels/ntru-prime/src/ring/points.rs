//! The constants of the [`transform`](super::transform), computed at compile time.
//!
//! Lane i has the six points w·ω, where w = 2^i and ω is a sixth root of unity. They share z = w^6.

/// Every number is centred, and has a factor 2^16 for the Montgomery reduction that follows it.
#[repr(align(64))]
pub struct Points {
    /// `[r][m][i]` is w^(r + 6m).
    pub evaluate: [[[i16; 16]; 8]; 6],
    /// `[r][i][m]` is the coefficient of z^m in lane i's Lagrange polynomial, over 6w^r. It has 2^16 a second time, for the
    /// reduction of the products.
    pub interpolate: [[[i16; 16]; 16]; 6],
    /// `[k][i]` is w(-1)^k ζ^k.
    pub all: [[i16; 16]; 6],
    /// ζ, of order 3.
    pub cube_root: i16,
}

/// Its time depends on the exponent alone.
pub const fn power_vartime(base: i64, mut exponent: i64, q: i64) -> i64 {
    let mut result = 1;
    let mut square = base % q;
    while exponent > 0 {
        if exponent & 1 == 1 {
            result = result * square % q;
        }
        (square, exponent) = (square * square % q, exponent >> 1);
    }
    result
}

const fn scaled_vartime(a: i64, q: i64) -> i16 {
    ((((a % q) << 16) + q / 2).rem_euclid(q) - q / 2) as i16
}

/// `for $index in 0..$count`, in a constant.
macro_rules! repeat {
    ($index:ident in $count:expr => $body:block) => {{
        let mut $index = 0;
        while $index < $count {
            $body
            $index += 1;
        }
    }};
}

/// The polynomial that is 1 at lane i's z, and 0 at the others.
const fn lagrange_vartime(i: usize, q: i64) -> [i64; 16] {
    let mut product = [0; 16];
    product[0] = 1;
    repeat!(j in 16 => {
        if j != i {
            let (own, other) = (power_vartime(64, i as i64, q), power_vartime(64, j as i64, q));
            assert!(own != other, "two lanes have the same points");
            let scale = power_vartime(own - other, q - 2, q);
            let mut below = 0;
            repeat!(m in 16 => { (product[m], below) = ((below - other * product[m]) * scale % q, product[m]) });
        }
    });
    product
}

impl Points {
    pub const fn new_vartime(q: i16) -> Self {
        let q = q as i64;
        let mut base = 2;
        while power_vartime(base, (q - 1) / 3, q) == 1 {
            base += 1;
        }
        let zeta = power_vartime(base, (q - 1) / 3, q);
        let mut evaluate = [[[0; 16]; 8]; 6];
        let mut interpolate = [[[0; 16]; 16]; 6];
        let mut all = [[0; 16]; 6];
        repeat!(i in 16 => {
            let w = 1 << i;
            let lagrange = lagrange_vartime(i, q);
            repeat!(r in 6 => {
                let scale = power_vartime(6 * power_vartime(w, r as i64, q), q - 2, q) << 16;
                repeat!(m in 8 => { evaluate[r][m][i] = scaled_vartime(power_vartime(w, (r + 6 * m) as i64, q), q) });
                repeat!(m in 16 => { interpolate[r][i][m] = scaled_vartime(lagrange[m] * scale, q) });
                all[r][i] = scaled_vartime(w * power_vartime(-zeta, r as i64, q), q);
            });
        });
        Self { evaluate, interpolate, all, cube_root: scaled_vartime(zeta, q) }
    }
}
