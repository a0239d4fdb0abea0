using System;
using System.Runtime.InteropServices;

namespace Warfog
{
    /// <summary>The functions of warfog.h. Text goes in as UTF-8 bytes with a NUL.</summary>
    internal static class NativeMethods
    {
        public const int Ok = 0;
        public const uint SouthFirst = 1;
        public const int Explored = 128, Observed = 255;

#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "warfog_c";
#endif

        [DllImport(Library, EntryPoint = "warfog_last_error", CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr LastError();

        [DllImport(Library, EntryPoint = "warfog_start", CallingConvention = CallingConvention.Cdecl)]
        public static extern int Start(byte[] scenario, out IntPtr game);

        [DllImport(Library, EntryPoint = "warfog_load", CallingConvention = CallingConvention.Cdecl)]
        public static extern int Load(byte[] save, out IntPtr game);

        [DllImport(Library, EntryPoint = "warfog_request", CallingConvention = CallingConvention.Cdecl)]
        public static extern int Request(GameHandle game, byte[] request, out IntPtr reply);

        [DllImport(Library, EntryPoint = "warfog_advance_to", CallingConvention = CallingConvention.Cdecl)]
        public static extern int AdvanceTo(GameHandle game, ulong timeMs);

        [DllImport(Library, EntryPoint = "warfog_save", CallingConvention = CallingConvention.Cdecl)]
        public static extern int Save(GameHandle game, out IntPtr save);

        [DllImport(Library, EntryPoint = "warfog_follow", CallingConvention = CallingConvention.Cdecl)]
        public static extern int Follow(GameHandle game, byte[] reader);

        [DllImport(Library, EntryPoint = "warfog_take_events", CallingConvention = CallingConvention.Cdecl)]
        public static extern int TakeEvents(GameHandle game, out IntPtr events);

        // A WarfogArea is four 32-bit integers, as an int[4] is.
        [DllImport(Library, EntryPoint = "warfog_map_area", CallingConvention = CallingConvention.Cdecl)]
        public static extern int MapArea(GameHandle game, [Out] int[] area);

        [DllImport(Library, EntryPoint = "warfog_copy_fog", CallingConvention = CallingConvention.Cdecl)]
        public static extern int CopyFog(GameHandle game, byte[] player, int[] area, uint flags, [In, Out] byte[] buffer, UIntPtr length);

        [DllImport(Library, EntryPoint = "warfog_fog_map_with_grid", CallingConvention = CallingConvention.Cdecl)]
        public static extern int NewFogMap(int[] area, uint shape, uint wrap, out IntPtr map);

        [DllImport(Library, EntryPoint = "warfog_fog_map_load", CallingConvention = CallingConvention.Cdecl)]
        public static extern int LoadFogMap(byte[] save, UIntPtr length, out IntPtr map);

        [DllImport(Library, EntryPoint = "warfog_fog_map_save", CallingConvention = CallingConvention.Cdecl)]
        public static extern int SaveFogMap(FogMapHandle map, out IntPtr save, out UIntPtr length);

        [DllImport(Library, EntryPoint = "warfog_fog_map_area", CallingConvention = CallingConvention.Cdecl)]
        public static extern int FogMapArea(FogMapHandle map, [Out] int[] area);

        [DllImport(Library, EntryPoint = "warfog_fog_map_set_blocks", CallingConvention = CallingConvention.Cdecl)]
        public static extern int SetBlocks(FogMapHandle map, int[] area, byte blocks);

        [DllImport(Library, EntryPoint = "warfog_fog_map_update", CallingConvention = CallingConvention.Cdecl)]
        public static extern int UpdateFogMap(FogMapHandle map, int viewer, [In] FogSource[] sources, UIntPtr count);

        [DllImport(Library, EntryPoint = "warfog_fog_map_visibility", CallingConvention = CallingConvention.Cdecl)]
        public static extern int FogMapVisibility(FogMapHandle map, int viewer, int x, int y, out byte visibility);

        // A WarfogChangedCell is three 32-bit integers.
        [DllImport(Library, EntryPoint = "warfog_fog_map_changed_cells", CallingConvention = CallingConvention.Cdecl)]
        public static extern int ChangedCells(FogMapHandle map, int viewer, [Out] int[] cells, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, EntryPoint = "warfog_fog_map_copy_bytes", CallingConvention = CallingConvention.Cdecl)]
        public static extern int CopyFogMap(FogMapHandle map, int viewer, int[] area, uint flags, [In, Out] byte[] buffer, UIntPtr length);

        [DllImport(Library, EntryPoint = "warfog_free_fog_map", CallingConvention = CallingConvention.Cdecl)]
        public static extern void FreeFogMap(IntPtr map);

        [DllImport(Library, EntryPoint = "warfog_free_bytes", CallingConvention = CallingConvention.Cdecl)]
        public static extern void FreeBytes(IntPtr bytes, UIntPtr length);

        [DllImport(Library, EntryPoint = "warfog_free_game", CallingConvention = CallingConvention.Cdecl)]
        public static extern void FreeGame(IntPtr game);

        [DllImport(Library, EntryPoint = "warfog_free_text", CallingConvention = CallingConvention.Cdecl)]
        public static extern void FreeText(IntPtr text);
    }

    /// <summary>Frees its game once, after any call that is under way, even if nobody disposes it.</summary>
    internal sealed class GameHandle : SafeHandle
    {
        public GameHandle(IntPtr game) : base(IntPtr.Zero, true) => SetHandle(game);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            NativeMethods.FreeGame(handle);
            return true;
        }
    }

    /// <summary>The same for a fog map.</summary>
    internal sealed class FogMapHandle : SafeHandle
    {
        public FogMapHandle(IntPtr map) : base(IntPtr.Zero, true) => SetHandle(map);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            NativeMethods.FreeFogMap(handle);
            return true;
        }
    }
}
