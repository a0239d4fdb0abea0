using System;

namespace Warfog
{
    /// <summary>How a <see cref="WarfogClient"/> behaves. They are read when the client is made.</summary>
    public sealed class ClientOptions
    {
        /// <summary>How long to wait for a reply, or for a sign of life, before a connection counts as lost.</summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(10);

        /// <summary>For how long a request is tried again. A command's id protects it for the server's --retry-hours.</summary>
        public TimeSpan RetryFor { get; set; } = TimeSpan.FromMinutes(1);

        /// <summary>The cells in the view of <see cref="WarfogClient.Synced"/>. A map of over 2^20 cells needs it.</summary>
        public Area ViewArea { get; set; }
    }
}
