using System;

namespace Warfog
{
    /// <summary>A position in milli-cells from the map's centre.</summary>
    public readonly struct MapPoint : IEquatable<MapPoint>
    {
        /// <summary>Milli-cells along a cell's side.</summary>
        public const int Cell = 1000;

        /// <summary>The point at these coordinates.</summary>
        public MapPoint(int x, int y)
        {
            X = x;
            Y = y;
        }

        internal MapPoint(Json json) : this(json.AsArray()[0].AsInt32(), json.AsArray()[1].AsInt32()) { }

        /// <summary>Grows eastward.</summary>
        public int X { get; }

        /// <summary>Grows southward.</summary>
        public int Y { get; }

        /// <summary>Whether they are the same point.</summary>
        public static bool operator ==(MapPoint left, MapPoint right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(MapPoint left, MapPoint right) => !left.Equals(right);

        /// <summary>The point as the protocol writes it.</summary>
        public Json ToJson() => Json.Array(X, Y);

        /// <inheritdoc/>
        public bool Equals(MapPoint other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is MapPoint other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => unchecked(X * 65599 + Y);

        /// <inheritdoc/>
        public override string ToString() => ToJson().ToString();
    }

    /// <summary>A rectangle of cells, both corners included. Cells count from the map's centre.</summary>
    public sealed class Area
    {
        /// <summary>From a north-west cell to a south-east one.</summary>
        public Area(int minX, int minY, int maxX, int maxY)
        {
            MinX = minX;
            MinY = minY;
            MaxX = maxX;
            MaxY = maxY;
        }

        /// <summary>The western column.</summary>
        public int MinX { get; }

        /// <summary>The northern row.</summary>
        public int MinY { get; }

        /// <summary>The eastern column.</summary>
        public int MaxX { get; }

        /// <summary>The southern row.</summary>
        public int MaxY { get; }

        /// <summary>Cells from west to east.</summary>
        public int Width => checked(MaxX - MinX + 1);

        /// <summary>Cells from north to south.</summary>
        public int Height => checked(MaxY - MinY + 1);

        /// <summary>The area as the protocol writes it.</summary>
        public Json ToJson() => Json.Object().With("min", Json.Array(MinX, MinY)).With("max", Json.Array(MaxX, MaxY));

        internal static Area Read(Json json)
        {
            MapPoint min = new MapPoint(json["min"]), max = new MapPoint(json["max"]);
            return new Area(min.X, min.Y, max.X, max.Y);
        }
    }

    /// <summary>A corner of a march's way.</summary>
    public sealed class Waypoint
    {
        /// <summary>Being at a point at a time.</summary>
        public Waypoint(MapPoint at, long timeMs)
        {
            At = at;
            TimeMs = timeMs;
        }

        /// <summary>Where.</summary>
        public MapPoint At { get; }

        /// <summary>When the march is there.</summary>
        public long TimeMs { get; }
    }
}
