using System.Collections.Generic;
using System.Linq;

namespace Warfog
{
    /// <summary>The map of a game that has its own world, as it is when Intelligence starts.</summary>
    public sealed class HostMap
    {
        private readonly int halfWidth, halfHeight;

        /// <summary>A map whose columns run from -halfWidth to halfWidth - 1, and its rows likewise.</summary>
        public HostMap(int halfWidth, int halfHeight)
        {
            this.halfWidth = halfWidth;
            this.halfHeight = halfHeight;
        }

        /// <summary>A string of . f h ^ ~ o for each row, north first; none for plains everywhere.</summary>
        public IList<string> Terrain { get; } = new List<string>();

        /// <summary>The sites.</summary>
        public IList<HostSite> Sites { get; } = new List<HostSite>();

        /// <summary>The armies.</summary>
        public IList<HostMarch> Marches { get; } = new List<HostMarch>();

        internal Json ToJson() => Json.Object()
            .With("half_width", halfWidth)
            .With("half_height", halfHeight)
            .With("terrain", Terrain.Count == 0 ? null : Wire.Texts(Terrain))
            .With("sites", Json.Array(Sites.Select(site => site?.Json)))
            .With("marches", Json.Array(Marches.Select(march => march?.ToJson())));
    }

    /// <summary>Changes to a <see cref="HostMap"/>: all are made, or none. Removals come first.</summary>
    public sealed class HostMapUpdate
    {
        /// <summary>Sites that are new, or replace those of the same id.</summary>
        public IList<HostSite> Sites { get; } = new List<HostSite>();

        /// <summary>Marches that are new, or replace those of the same id.</summary>
        public IList<HostMarch> Marches { get; } = new List<HostMarch>();

        /// <summary>The ids of sites that are gone.</summary>
        public IList<string> RemoveSites { get; } = new List<string>();

        /// <summary>The ids of marches that are gone.</summary>
        public IList<string> RemoveMarches { get; } = new List<string>();

        internal Json ToJson() => Json.Object()
            .With("sites", Json.Array(Sites.Select(site => site?.Json)))
            .With("marches", Json.Array(Marches.Select(march => march?.ToJson())))
            .With("remove_sites", Wire.Texts(RemoveSites))
            .With("remove_marches", Wire.Texts(RemoveMarches));
    }

    /// <summary>A site of the game's own. A settlement, a castle or a tower sees for its owner.</summary>
    public sealed class HostSite
    {
        /// <summary>A site, whose owner may be null.</summary>
        public HostSite(string id, SiteKind kind, MapPoint at, string owner) =>
            Json = Json.Object().With("id", id).With("kind", Wire.SiteKinds.Name((int)kind)).With("at", at.ToJson()).With("owner", owner);

        internal Json Json { get; }
    }

    /// <summary>An army of the game's own, with as much of its future as is known.</summary>
    public sealed class HostMarch
    {
        private readonly Json fixedPart;

        /// <summary>
        /// An army that appears at the first waypoint, goes straight from each to the next, and stands at the last. Its
        /// id must not be used again once it has left.
        /// </summary>
        public HostMarch(string id, string owner, long soldiers, params Waypoint[] way)
        {
            var corners = way?.Select(corner => corner == null ? null : Json.Object().With("at", corner.At.ToJson()).With("time_ms", corner.TimeMs));
            fixedPart = Json.Object().With("id", id).With("owner", owner).With("soldiers", soldiers).With("way", corners == null ? null : Json.Array(corners));
        }

        /// <summary>Whether the hero is with it, who sees farther.</summary>
        public bool Hero { get; set; }

        /// <summary>When it leaves the map, or null for when it is removed.</summary>
        public long? LeavesMs { get; set; }

        internal Json ToJson() => fixedPart.With("hero", Hero).With("leaves_ms", LeavesMs.HasValue ? LeavesMs.Value : Json.Null);
    }

    /// <summary>All that scouts could find out about a site or an army. The level decides how much of it they do.</summary>
    public sealed class Snapshot
    {
        /// <summary>Soldiers by type.</summary>
        public IDictionary<string, long> Troops { get; } = new Dictionary<string, long>();

        /// <summary>Whether a hero is there.</summary>
        public bool Hero { get; set; }

        /// <summary>The walls, 0 to 3.</summary>
        public int Walls { get; set; }

        /// <summary>What walls and hero add to the defence.</summary>
        public int DefencePercent { get; set; }

        /// <summary>Stores or cargo.</summary>
        public IDictionary<string, long> Resources { get; } = new Dictionary<string, long>();

        internal Json ToJson() => Json.Object()
            .With("troops", Wire.Counts(Troops))
            .With("hero", Hero)
            .With("walls", Walls)
            .With("defence_percent", DefencePercent)
            .With("resources", Wire.Counts(Resources));
    }
}
