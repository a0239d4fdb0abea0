using System.Collections.Generic;

namespace Warfog
{
    /// <summary>One player's fog, contacts and recon, in a game that runs in this process.</summary>
    public interface IIntelligence : IPlayerEvents
    {
        /// <summary>The observation level, 0 to 3. A change takes effect at the next sample.</summary>
        int ObservationLevel { get; set; }

        /// <summary>A new list of the foreign armies that the player sees or remembers, oldest observation first.</summary>
        IReadOnlyList<Contact> Contacts { get; }

        /// <summary>A new list of the player's reports, oldest first.</summary>
        IReadOnlyList<Report> Reports { get; }

        /// <summary>How well the player knows the cell under a point.</summary>
        Visibility GetVisibility(MapPoint at);

        /// <summary>Moves the game's one clock forward, takes every player's samples on the way, and raises the events.</summary>
        void ObserveUntil(long timeMs);

        /// <summary>How long scouts must watch a kind of site, or for null an army, at level 2 or 3.</summary>
        long ReconDurationMs(SiteKind? siteKind, int level);

        /// <summary>
        /// Over a <see cref="HostMap"/>, says that the game's own scouts have ended their watch now. Warfog's World does
        /// this by itself. A march whose report is still kept gets no second one.
        /// </summary>
        /// <param name="march">The scouts' march.</param>
        /// <param name="target">The id of the site or the army.</param>
        /// <param name="level">2 or 3.</param>
        /// <param name="snapshot">The target as it truly is, or null if the watch failed.</param>
        /// <returns>The march's report, or null if it has none.</returns>
        Report CompleteRecon(string march, string target, int level, Snapshot snapshot);

        /// <summary>Gives the newest report on a site or an army, if there is one.</summary>
        bool TryGetLatestReport(string target, out Report report);
    }
}
