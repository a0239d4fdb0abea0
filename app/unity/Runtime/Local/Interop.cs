using System;
using System.Runtime.InteropServices;

namespace Warfog
{
    /// <summary>Text and errors on their way to and from the native library.</summary>
    internal static class Interop
    {
        public static byte[] Encode(string text, string name)
        {
            if (text == null) throw new ArgumentNullException(name);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("the text holds a NUL character", name);
            var bytes = new byte[Wire.Utf8.GetByteCount(text) + 1];
            Wire.Utf8.GetBytes(text, 0, text.Length, bytes, 0);
            return bytes;
        }

        public static int[] Corners(Area area) =>
            area == null ? throw new ArgumentNullException(nameof(area)) : new[] { area.MinX, area.MinY, area.MaxX, area.MaxY };

        public static uint Flags(RowOrder order) => order == RowOrder.NorthFirst ? 0 : NativeMethods.SouthFirst;

        /// <summary>Throws this thread's last error unless the status is good.</summary>
        public static void Check(int status)
        {
            if (status == NativeMethods.Ok) return;
            var error = NativeMethods.LastError();
            throw new WarfogException(Field(error, 0), Field(error, 1), Json.Parse(Field(error, 2)));
        }

        /// <summary>Checks the status, and frees the text either way.</summary>
        public static string Take(int status, IntPtr text)
        {
            try
            {
                Check(status);
                return Decode(text);
            }
            finally
            {
                NativeMethods.FreeText(text);
            }
        }

        private static string Field(IntPtr error, int index) => Decode(Marshal.ReadIntPtr(error, index * IntPtr.Size));

        // Marshal.PtrToStringUTF8 is missing from .NET Standard 2.0.
        private static string Decode(IntPtr text)
        {
            var length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Wire.Utf8.GetString(bytes);
        }
    }
}
