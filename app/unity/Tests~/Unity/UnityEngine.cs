// The little of Unity that the sample uses, with the signatures of its scripting reference. Unity cannot run in these tests.

using System;

namespace UnityEngine
{
    public class Object
    {
        public bool IsDestroyed { get; private set; }

        public static void Destroy(Object target) => target.IsDestroyed = true;
    }

    public class MonoBehaviour : Object
    {
        private readonly Renderer renderer = new Renderer();

        public Transform transform { get; } = new Transform();

        public T GetComponent<T>() => (T)(object)renderer;
    }

    public sealed class Transform
    {
        public Vector3 position { get; set; }

        public Vector3 localScale { get; set; }

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) => this.position = position;
    }

    public sealed class Renderer
    {
        public Material material { get; } = new Material();
    }

    public sealed class Material
    {
        public Texture2D mainTexture { get; set; }
    }

    public sealed class Texture2D : Object
    {
        private readonly int length;
        private byte[] loaded;

        public Texture2D(int width, int height, TextureFormat format, bool mipChain) => length = width * height * 4;

        public TextureWrapMode wrapMode { get; set; }

        public byte[] Applied { get; private set; }

        public void LoadRawTextureData(byte[] data) => loaded = data.Length == length ? (byte[])data.Clone() : throw new ArgumentException("wrong size");

        public void Apply() => Applied = loaded;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    public struct Quaternion
    {
        public static Quaternion Euler(float x, float y, float z) => default(Quaternion);
    }

    public static class Mathf
    {
        public static int RoundToInt(float value) => (int)Math.Round(value);
    }

    public enum TextureFormat { RGBA32 }

    public enum TextureWrapMode { Repeat, Clamp }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type required) { }
    }

    public sealed class MinAttribute : Attribute
    {
        public MinAttribute(float min) { }
    }

    public sealed class RangeAttribute : Attribute
    {
        public RangeAttribute(float min, float max) { }
    }
}
