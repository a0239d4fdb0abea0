using System;

namespace Warfog
{
    /// <summary>Which failures pass, and how long to wait for that.</summary>
    internal sealed class Backoff
    {
        public const string Unreachable = "unreachable";

        private const int FirstMs = 100, LongestMs = 5000;

        private static readonly string[] Passing =
        {
            Unreachable, "busy", "catching_up", "moving", "rate_limited", "shutting_down", "storage_failed", "too_many_connections", "too_slow",
        };

        // Seeded by the time, clients that lost one server at one moment would all return at once.
        private readonly Random jitter = new Random(Guid.NewGuid().GetHashCode());
        private int ceilingMs = FirstMs;

        public static bool Passes(WarfogException failure) => Array.IndexOf(Passing, failure.Code) >= 0;

        public TimeSpan Next(WarfogException failure)
        {
            long waitMs = jitter.Next(ceilingMs / 2, ceilingMs);
            ceilingMs = Math.Min(2 * ceilingMs, LongestMs);
            return TimeSpan.FromMilliseconds(Math.Max(waitMs, failure.Details["retry_ms"].MaybeInt64() ?? 0));
        }

        public void Reset() => ceilingMs = FirstMs;
    }
}
