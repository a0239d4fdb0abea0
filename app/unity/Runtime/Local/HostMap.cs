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

        /// <summary>The shape of the cells.</summary>
        public CellShape Grid { get; set; }

        /// <summary>Which edges are joined.</summary>
        public Wrap Wrap { get; set; }

        /// <summary>A string of . f h ^ ~ o for each row, north first; none for plains everywhere.</summary>
        public IList<string> Terrain { get; } = new List<string>();

        /// <summary>The sites.</summary>
        public IList<HostSite> Sites { get; } = new List<HostSite>();

        /// <summary>The armies.</summary>
        public IList<HostMarch> Marches { get; } = new List<HostMarch>();

        internal Json ToJson() => Json.Object()
            .With("half_width", halfWidth)
            .With("half_height", halfHeight)
            .With("grid", Wire.CellShapes.ElementAtOrDefault((int)Grid) ?? Grid.ToString())
            .With("wrap", Wire.Wraps.ElementAtOrDefault((int)Wrap) ?? Wrap.ToString())
            .With("terrain", Terrain.Count == 0 ? null : Wire.Texts(Terrain))
            .With("sites", Json.Array(Sites.Select(site => site?.ToJson())))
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

        /// <summary>Land that changes, in order.</summary>
        public IList<TerrainChange> Terrain { get; } = new List<TerrainChange>();

        internal Json ToJson() => Json.Object()
            .With("terrain", Json.Array(Terrain.Select(change => change?.Json)))
            .With("sites", Json.Array(Sites.Select(site => site?.ToJson())))
            .With("marches", Json.Array(Marches.Select(march => march?.ToJson())))
            .With("remove_sites", Wire.Texts(RemoveSites))
            .With("remove_marches", Wire.Texts(RemoveMarches));
    }

    /// <summary>Turns plains, forest or hills into one of the other two.</summary>
    public sealed class TerrainChange
    {
        /// <summary>Makes every cell of an area "plains", "forest" or "hills".</summary>
        public TerrainChange(Area area, string terrain) => Json = Json.Object().With("area", area?.ToJson()).With("terrain", terrain);

        internal Json Json { get; }
    }

    /// <summary>A site of the game's own. A settlement, a castle, a tower or any site with a sight sees for its owner.</summary>
    public sealed class HostSite
    {
        private readonly Json fixedPart;

        /// <summary>A site, whose owner may be null.</summary>
        public HostSite(string id, SiteKind kind, MapPoint at, string owner) =>
            fixedPart = Json.Object().With("id", id).With("kind", Wire.SiteKinds.Name((int)kind)).With("at", at.ToJson()).With("owner", owner);

        /// <summary>How far it sees, in milli-cells, or null for the radius of its kind.</summary>
        public int? Sight { get; set; }

        /// <summary>The greatest stealth that it sees through.</summary>
        public int Detect { get; set; }

        internal Json ToJson() => fixedPart.With("sight", Sight.HasValue ? Sight.Value : Json.Null).With("detect", Detect);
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

        /// <summary>How far it sees, in milli-cells, or null for the rule "army_radius".</summary>
        public int? Sight { get; set; }

        /// <summary>The greatest stealth that it sees through.</summary>
        public int Detect { get; set; }

        /// <summary>The detection that it takes to see it.</summary>
        public int Stealth { get; set; }

        /// <summary>The highest terrain that it looks over.</summary>
        public int Elevation { get; set; }

        internal Json ToJson() => fixedPart
            .With("hero", Hero)
            .With("leaves_ms", LeavesMs.HasValue ? LeavesMs.Value : Json.Null)
            .With("sight", Sight.HasValue ? Sight.Value : Json.Null)
            .With("detect", Detect)
            .With("stealth", Stealth)
            .With("elevation", Elevation);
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
