namespace Warfog
{
    /// <summary>How well a player knows a cell.</summary>
    public enum Visibility
    {
        /// <summary>It has never been in sight.</summary>
        Unexplored,
        /// <summary>It has been in sight.</summary>
        Explored,
        /// <summary>It was in sight at the last sample.</summary>
        Observed,
    }

    /// <summary>The shape of a map's cells.</summary>
    public enum CellShape
    {
        /// <summary>Squares.</summary>
        Square,
        /// <summary>Hexagons in rows. A row with an odd y is shifted half a cell east.</summary>
        HexRows,
        /// <summary>Hexagons in columns. A column with an odd x is shifted half a cell south.</summary>
        HexColumns,
    }

    /// <summary>Which edges of a map are joined.</summary>
    public enum Wrap
    {
        /// <summary>None.</summary>
        None,
        /// <summary>The east and the west.</summary>
        X,
        /// <summary>Those, and the north and the south.</summary>
        XY,
    }

    /// <summary>Which row of cells comes first in a texture's bytes.</summary>
    public enum RowOrder
    {
        /// <summary>The southern, as a Unity texture has it when north is up.</summary>
        SouthFirst,
        /// <summary>The northern.</summary>
        NorthFirst,
    }

    /// <summary>What a site is.</summary>
    public enum SiteKind
    {
        /// <summary>A kind that this package does not know.</summary>
        Other,
        /// <summary>A town.</summary>
        Settlement,
        /// <summary>Like a settlement, but no city.</summary>
        Castle,
        /// <summary>It is there to see.</summary>
        Tower,
        /// <summary>A garrison and loot that come back after a defeat.</summary>
        Camp,
        /// <summary>A stock to gather.</summary>
        Resource,
    }

    /// <summary>Where knowledge of a site comes from.</summary>
    public enum Knowledge
    {
        /// <summary>Nothing is known beyond the landmark.</summary>
        Unknown,
        /// <summary>The player owns it.</summary>
        Own,
        /// <summary>It is in sight.</summary>
        Sight,
        /// <summary>Scouts have reported on it.</summary>
        Report,
        /// <summary>The player has attacked it since its last report.</summary>
        Battle,
        /// <summary>It is as the player last saw it.</summary>
        Memory,
    }

    /// <summary>What a march is for.</summary>
    public enum Purpose
    {
        /// <summary>A purpose that this package does not know.</summary>
        Other,
        /// <summary>Go and come back.</summary>
        Scout,
        /// <summary>Fight on arrival.</summary>
        Attack,
        /// <summary>Collect at a resource point.</summary>
        Gather,
        /// <summary>Join another own garrison.</summary>
        Reinforce,
        /// <summary>Watch a target, as ordered by <see cref="Requests.StartRecon"/>.</summary>
        Recon,
        /// <summary>Traffic that the engine sends by itself.</summary>
        Patrol,
        /// <summary>Chase a visible contact, whose id is the target, and fight it.</summary>
        Intercept,
        /// <summary>Defend an ally's site until recalled.</summary>
        Station,
    }

    /// <summary>What a march is doing.</summary>
    public enum MarchState
    {
        /// <summary>A state that this package does not know.</summary>
        Other,
        /// <summary>It is on its way to the target.</summary>
        Outbound,
        /// <summary>It watches or gathers there.</summary>
        Holding,
        /// <summary>It is on its way home.</summary>
        Returning,
        /// <summary>It defends an ally's site.</summary>
        Stationed,
    }
}
