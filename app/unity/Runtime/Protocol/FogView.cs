using System;
using System.Collections.Generic;

namespace Warfog
{
    /// <summary>A player's fog over an area.</summary>
    public sealed class FogView
    {
        private readonly IReadOnlyList<string> rows;

        internal FogView(Json json)
        {
            Area = Area.Read(json["area"]);
            rows = json["rows"].Each(row => row.AsString());
        }

        /// <summary>The cells that it covers.</summary>
        public Area Area { get; }

        /// <summary>How well the player knows a cell of the area.</summary>
        public Visibility GetVisibility(int cellX, int cellY)
        {
            if (cellX < Area.MinX || cellX > Area.MaxX) throw new ArgumentOutOfRangeException(nameof(cellX), cellX, "the cell is outside the area");
            if (cellY < Area.MinY || cellY > Area.MaxY) throw new ArgumentOutOfRangeException(nameof(cellY), cellY, "the cell is outside the area");
            var symbol = rows[cellY - Area.MinY][cellX - Area.MinX];
            return symbol == '.' ? Visibility.Observed : symbol == '-' ? Visibility.Explored : Visibility.Unexplored;
        }

        /// <summary>Writes a byte for each cell, for a texture: 0 unexplored, 128 explored, 255 observed.</summary>
        public void CopyTo(byte[] buffer, RowOrder order)
        {
            if (buffer == null) throw new ArgumentNullException(nameof(buffer));
            int width = Area.Width, height = Area.Height;
            if (buffer.Length < width * height)
            {
                throw new ArgumentException($"{width} by {height} cells do not fit into {buffer.Length} bytes", nameof(buffer));
            }
            for (var row = 0; row < height; row++)
            {
                var place = width * (order == RowOrder.NorthFirst ? row : height - 1 - row);
                foreach (var symbol in rows[row]) buffer[place++] = (byte)(symbol == '.' ? 255 : symbol == '-' ? 128 : 0);
            }
        }
    }
}
