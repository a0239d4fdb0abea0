using UnityEngine;

namespace Warfog.Samples
{
    /// <summary>
    /// Draws fog over the ground. Put it on a Quad, give that an unlit and transparent material, and fill in Scouts.
    /// A cell is one unit wide, and the map's centre is the world's origin.
    /// </summary>
    [RequireComponent(typeof(Renderer))]
    public sealed class FogTexture : MonoBehaviour
    {
        /// <summary>The objects that see.</summary>
        public Transform[] Scouts = new Transform[0];

        /// <summary>How far they see, in cells.</summary>
        [Min(0)]
        public float Radius = 6;

        /// <summary>The cells from the centre to each edge.</summary>
        [Range(1, 512)]
        public int HalfSize = 32;

        private const int Viewer = 0;

        private FogMap fog;
        private Texture2D texture;
        private FogSource[] sources = new FogSource[0];
        private byte[] cells, pixels;

        private void Start()
        {
            var size = 2 * HalfSize;
            fog = new FogMap(new Area(-HalfSize, -HalfSize, HalfSize - 1, HalfSize - 1));
            cells = new byte[size * size];
            pixels = new byte[4 * cells.Length];
            texture = new Texture2D(size, size, TextureFormat.RGBA32, false) { wrapMode = TextureWrapMode.Clamp };
            GetComponent<Renderer>().material.mainTexture = texture;
            transform.SetPositionAndRotation(new Vector3(0, transform.position.y, 0), Quaternion.Euler(90, 0, 0));
            transform.localScale = new Vector3(size, size, 1);
        }

        private void LateUpdate()
        {
            if (sources.Length < Scouts.Length) sources = new FogSource[Scouts.Length];
            var count = 0;
            foreach (var scout in Scouts)
            {
                if (scout == null) continue;
                // Unity's z grows northward, and Warfog's y southward.
                var at = new MapPoint(MilliCells(scout.position.x), MilliCells(-scout.position.z));
                sources[count++] = new FogSource(at, MilliCells(Radius));
            }
            fog.Update(Viewer, sources, count);
            fog.CopyBytes(Viewer, fog.Area, cells, RowOrder.SouthFirst);
            for (var cell = 0; cell < cells.Length; cell++) pixels[4 * cell + 3] = (byte)(255 - cells[cell]);
            texture.LoadRawTextureData(pixels);
            texture.Apply();
        }

        // Unity calls this when Play mode ends too. Dispose a WarfogGame or a WarfogClient here in the same way.
        private void OnDestroy()
        {
            fog?.Dispose();
            Destroy(texture);
        }

        private static int MilliCells(float units) => Mathf.RoundToInt(units * MapPoint.Cell);
    }
}
