//! Shares and means, with their confidence intervals.

/// The normal distribution's 97.5th percentile, for 95% intervals.
const Z: f64 = 1.959_963_984_540_054;

/// A value with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's score interval, which stays sound for shares near 0 and 1.
    pub fn of_share(count: u32, runs: u32) -> Estimate {
        let (n, value) = (f64::from(runs.max(1)), f64::from(count) / f64::from(runs.max(1)));
        let centre = (value + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
        let reach = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
        // At either end, rounding would leave a speck where the formula gives exactly 0 or 1.
        let (low, high) =
            (if count == 0 { 0.0 } else { centre - reach }, if count >= runs { 1.0 } else { centre + reach });
        Estimate { value, low: low.clamp(0.0, value), high: high.clamp(value, 1.0) }
    }

    /// The mean, with Student's interval. Each number comes with how often it was read. None unless there are two readings.
    pub fn of_mean(numbers: &[(f64, f64)]) -> Option<Estimate> {
        let n = Some(numbers.iter().map(|(_, weight)| weight).sum::<f64>()).filter(|n| *n >= 2.0)?;
        let value = numbers.iter().map(|(number, weight)| number * weight).sum::<f64>() / n;
        let squares: f64 = numbers.iter().map(|(number, weight)| (number - value) * (number - value) * weight).sum();
        let reach = student(n - 1.0) * (squares / (n - 1.0) / n).sqrt();
        Some(Estimate { value, low: value - reach, high: value + reach })
    }
}

/// The 97.5th percentile of Student's t: from the table for few degrees of freedom, and else by Fisher's expansion.
fn student(degrees: f64) -> f64 {
    const TABLE: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
    let (cube, fifth) = (Z * Z * Z, Z * Z * Z * Z * Z);
    let expanded =
        Z + (cube + Z) / (4.0 * degrees) + (5.0 * fifth + 16.0 * cube + 3.0 * Z) / (96.0 * degrees * degrees);
    TABLE.get(degrees as usize - 1).copied().unwrap_or(expanded)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(Estimate { low, high, .. }: Estimate) -> [f64; 2] {
        [low, high].map(|end| (end * 1000.0).round() / 1000.0)
    }

    #[test]
    fn shares_have_wilsons_intervals() {
        assert_eq!(rounded(Estimate::of_share(81, 263)), [0.255, 0.366]);
        assert_eq!(rounded(Estimate::of_share(0, 20)), [0.0, 0.161]);
    }

    #[test]
    fn means_have_students_intervals() {
        let mean = |numbers: &[(f64, f64)]| Estimate::of_mean(numbers).map(rounded);
        assert_eq!(mean(&[(1.0, 1.0), (2.0, 1.0), (3.0, 1.0)]), Some([-0.484, 4.484]));
        assert_eq!(mean(&[(0.0, 15.0), (2.0, 15.0)]), Some([0.62, 1.38]));
        assert_eq!(mean(&[(7.0, 1.0)]), None);
    }
}
