using System;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Warfog.Samples;

namespace Warfog.Tests
{
    internal static class SampleTests
    {
        public static void TheTextureIsClearAroundAScoutAndHasTheSouthInItsFirstRow()
        {
            var scout = new Transform { position = new Vector3(-1.5f, 9, -1.5f) };
            var sample = new FogTexture { Scouts = new[] { scout, null }, Radius = 0.4f, HalfSize = 2 };
            Action<string> call = message => typeof(FogTexture).GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(sample, null);
            call("Start");
            call("LateUpdate");
            scout.position = new Vector3(0.5f, 9, 1.5f);
            call("LateUpdate");
            var texture = sample.GetComponent<Renderer>().material.mainTexture;
            Expect.Items("127 255 255 255 255 255 255 255 255 255 255 255 255 255 0 255", texture.Applied.Where((_, index) => index % 4 == 3));
            call("OnDestroy");
            Expect.True(texture.IsDestroyed, "the texture is freed");
        }
    }
}
