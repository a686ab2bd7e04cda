//! What the benchmarks of paths and of routes share: timing side by side, and measuring memory.

use std::{
    env, fs,
    hint::black_box,
    process::Command,
    time::{Duration, Instant},
};

use criterion::{BenchmarkGroup, Criterion, SamplingMode, measurement::WallTime};

/// Criterion, set for short runs.
pub fn criterion() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(250))
        .configure_from_args()
}

/// Benchmarks `answer` on all of `queries`, and returns the median seconds for one query.
/// The result is NaN if the command line filters this benchmark out.
pub fn time<Q, A>(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    queries: &[Q],
    answer: impl Fn(&Q) -> A,
) -> f64 {
    let mut samples = Vec::new();
    group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
        bencher.iter_custom(|rounds| {
            let start = Instant::now();
            for query in (0..rounds).flat_map(|_| queries) {
                black_box(answer(black_box(query)));
            }
            let elapsed = start.elapsed();
            samples.push(elapsed.as_secs_f64() / (rounds as f64 * queries.len() as f64));
            elapsed
        });
    });
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() / 2).copied().unwrap_or(f64::NAN)
}

const WEIGH: &str = "FARWALK_WEIGH";

/// How many bytes `subject` takes. It runs this program again, so that no freed memory is reused.
pub fn weigh(subject: &str) -> f64 {
    let output = env::current_exe().and_then(|program| Command::new(program).env(WEIGH, subject).output());
    output
        .ok()
        .and_then(|output| String::from_utf8(output.stdout).ok()?.trim().parse().ok())
        .unwrap_or(f64::NAN)
}

/// The subject to measure, if [`weigh`] started this process.
pub fn subject_to_weigh() -> Option<String> {
    env::var(WEIGH).ok()
}

/// Prints, for [`weigh`] to read, how much resident memory grows while `make` runs. It needs Linux.
pub fn print_weight<T>(make: impl FnOnce() -> T) {
    let resident = || {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
        Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0)
    };
    let (before, _made) = (resident(), black_box(make()));
    println!("{}", resident().zip(before).map_or(f64::NAN, |(after, before)| after - before));
}
