//! Confidence intervals at 95%, and the sign test.

use serde::Serialize;

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.959_964;

/// A measured value, and the interval that holds the true one 19 times in 20.
#[derive(Clone, Copy, Serialize)]
pub struct Measured {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Measured {
    /// A share, with Wilson's interval, which is sound near 0 and 1 too. `total` is above 0.
    pub fn share(hits: usize, total: usize) -> Self {
        let (n, value) = (total as f64, hits as f64 / total as f64);
        let (middle, scale) = (value + Z * Z / (2.0 * n), 1.0 + Z * Z / n);
        let margin = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt();
        Self {
            value,
            low: ((middle - margin) / scale).max(0.0),
            high: ((middle + margin) / scale).min(1.0),
        }
    }

    /// The mean of at least one count, with the normal approximation.
    pub fn mean(counts: &[u64]) -> Self {
        let n = counts.len() as f64;
        let value = counts.iter().sum::<u64>() as f64 / n;
        let squares = counts.iter().map(|count| (*count as f64 - value).powi(2)).sum::<f64>();
        let margin = Z * (squares / (n - 1.0).max(1.0) / n).sqrt();
        Self { value, low: (value - margin).max(0.0), high: value + margin }
    }
}

/// The chance that a fair coin splits at least as unevenly as `ups` against `downs`.
pub fn sign_test(ups: usize, downs: usize) -> f64 {
    let n = ups + downs;
    // In logarithms, since 2^-n is 0 as a float past 1074 tosses.
    let mut log_chance = -(n as f64) * 2f64.ln();
    let mut tail = 0.0;
    for k in 0..=ups.min(downs) {
        tail += log_chance.exp();
        log_chance += ((n - k) as f64 / (k + 1) as f64).ln();
    }
    (2.0 * tail).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(Measured { value, low, high }: Measured) -> [f64; 3] {
        [value, low, high].map(|it| (it * 1e4).round() / 1e4)
    }

    #[test]
    fn a_share_has_wilsons_interval() {
        assert_eq!(rounded(Measured::share(81, 263)), [0.308, 0.2553, 0.3662]);
        assert_eq!(rounded(Measured::share(0, 20)), [0.0, 0.0, 0.1611]);
        assert_eq!(rounded(Measured::share(20, 20)), [1.0, 0.8389, 1.0]);
    }

    #[test]
    fn a_mean_has_its_standard_error() {
        assert_eq!(rounded(Measured::mean(&[2, 4, 4, 4, 5, 5, 7, 9])), [5.0, 3.5184, 6.4816]);
        assert_eq!(rounded(Measured::mean(&[3])), [3.0; 3]);
    }

    #[test]
    fn the_sign_test_is_exact() {
        assert!((sign_test(8, 2) - 112.0 / 1024.0).abs() < 1e-12);
        assert!((sign_test(0, 6) - 2.0 / 64.0).abs() < 1e-12);
        assert_eq!([sign_test(0, 0), sign_test(5000, 5000)], [1.0; 2]);
        assert!((0.04..0.05).contains(&sign_test(5100, 4900)));
    }
}
