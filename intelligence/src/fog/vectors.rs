//! Runs a kernel with wider vector instructions, on processors that have them.

/// Calls `kernel`. Whatever is inlined into it may use AVX2 and BMI. Kernels use integers alone, so
/// their results are the same either way. The shadowcaster gains nothing from it.
#[inline(always)]
pub(super) fn with_widest<T>(kernel: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn wide<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: this processor has the three features.
        #[allow(unsafe_code, reason = "it takes 7% off the time of `fog_pass`")]
        return unsafe { wide(kernel) };
    }
    kernel()
}
