using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Warfog
{
    /// <summary>
    /// The fog of any number of viewers on one map, without a game or a clock. A viewer is any number, and starts with
    /// nothing explored. Use it from one thread at a time.
    /// </summary>
    public sealed class FogMap : IDisposable
    {
        private readonly FogMapHandle handle;
        private int[] changed = new int[0];

        /// <summary>A map of these cells, none of which blocks sight. They lie from -2048 to 2047.</summary>
        public FogMap(Area area, CellShape shape = CellShape.Square, Wrap wrap = Wrap.None)
        {
            Interop.Check(NativeMethods.NewFogMap(Interop.Corners(area), (uint)shape, (uint)wrap, out var map));
            handle = new FogMapHandle(map);
        }

        private FogMap(IntPtr map) => handle = new FogMapHandle(map);

        /// <summary>All cells of the map.</summary>
        public Area Area
        {
            get
            {
                var corners = new int[4];
                Interop.Check(NativeMethods.FogMapArea(Handle, corners));
                return new Area(corners[0], corners[1], corners[2], corners[3]);
            }
        }

        private FogMapHandle Handle => handle.IsClosed ? throw new ObjectDisposedException(nameof(FogMap)) : handle;

        /// <summary>The map that <see cref="Save"/> wrote.</summary>
        public static FogMap Load(byte[] save)
        {
            if (save == null) throw new ArgumentNullException(nameof(save));
            Interop.Check(NativeMethods.LoadFogMap(save, (UIntPtr)save.Length, out var map));
            return new FogMap(map);
        }

        /// <summary>The whole map, with every viewer's fog.</summary>
        public byte[] Save()
        {
            Interop.Check(NativeMethods.SaveFogMap(Handle, out var save, out var length));
            try
            {
                var bytes = new byte[length.ToUInt64()];
                Marshal.Copy(save, bytes, 0, bytes.Length);
                return bytes;
            }
            finally
            {
                NativeMethods.FreeBytes(save, length);
            }
        }

        /// <summary>
        /// Makes each cell of an area hide what is behind it from the sources whose elevation is below
        /// <paramref name="blocks"/>, from the next update on. 0 hides nothing.
        /// </summary>
        public void SetBlocks(Area area, byte blocks) => Interop.Check(NativeMethods.SetBlocks(Handle, Interop.Corners(area), blocks));

        /// <summary>Makes a viewer observe from the first <paramref name="count"/> sources, and no others.</summary>
        public void Update(int viewer, FogSource[] sources, int count)
        {
            if (sources == null) throw new ArgumentNullException(nameof(sources));
            if (count < 0 || count > sources.Length) throw new ArgumentOutOfRangeException(nameof(count), count, "the array has not that many");
            Interop.Check(NativeMethods.UpdateFogMap(Handle, viewer, sources, (UIntPtr)count));
        }

        /// <summary>How well a viewer knows the cell in a column and a row.</summary>
        public Visibility GetVisibility(int viewer, int x, int y)
        {
            Interop.Check(NativeMethods.FogMapVisibility(Handle, viewer, x, y, out var visibility));
            return VisibilityOf(visibility);
        }

        /// <summary>Replaces the contents of a list with the cells that the viewer's last update changed.</summary>
        public void GetChangedCells(int viewer, ICollection<ChangedCell> cells)
        {
            if (cells == null) throw new ArgumentNullException(nameof(cells));
            var count = ReadChangedCells(viewer);
            if (3 * count > changed.Length)
            {
                changed = new int[6 * count];
                ReadChangedCells(viewer);
            }
            cells.Clear();
            for (var at = 0; at < 3 * count; at += 3) cells.Add(new ChangedCell(changed[at], changed[at + 1], VisibilityOf(changed[at + 2])));
        }

        /// <summary>Writes a byte for each cell of an area, for a texture: 0 unexplored, 128 explored, 255 observed.</summary>
        public void CopyBytes(int viewer, Area area, byte[] buffer, RowOrder order)
        {
            if (buffer == null) throw new ArgumentNullException(nameof(buffer));
            Interop.Check(NativeMethods.CopyFogMap(Handle, viewer, Interop.Corners(area), Interop.Flags(order), buffer, (UIntPtr)buffer.Length));
        }

        /// <summary>Frees the map.</summary>
        public void Dispose() => handle.Dispose();

        private static Visibility VisibilityOf(int value) =>
            value == NativeMethods.Observed ? Visibility.Observed : value == NativeMethods.Explored ? Visibility.Explored : Visibility.Unexplored;

        private int ReadChangedCells(int viewer)
        {
            Interop.Check(NativeMethods.ChangedCells(Handle, viewer, changed, (UIntPtr)(changed.Length / 3), out var count));
            return (int)count.ToUInt64();
        }
    }

    /// <summary>Something that sees. It observes the cells whose centres are within its radius.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FogSource
    {
        private readonly int x, y, radius, elevation;

        /// <summary>A source with a radius in milli-cells, which looks over the cells that block up to its elevation.</summary>
        public FogSource(MapPoint at, int radius, int elevation = 0)
        {
            x = at.X;
            y = at.Y;
            this.radius = radius >= 0 ? radius : throw new ArgumentOutOfRangeException(nameof(radius), radius, "it is at least 0");
            this.elevation = elevation >= 0 ? elevation : throw new ArgumentOutOfRangeException(nameof(elevation), elevation, "it is at least 0");
        }
    }

    /// <summary>A cell whose fog has changed.</summary>
    public readonly struct ChangedCell
    {
        internal ChangedCell(int x, int y, Visibility visibility)
        {
            X = x;
            Y = y;
            Visibility = visibility;
        }

        /// <summary>Its column.</summary>
        public int X { get; }

        /// <summary>Its row.</summary>
        public int Y { get; }

        /// <summary>What it is now.</summary>
        public Visibility Visibility { get; }
    }
}
