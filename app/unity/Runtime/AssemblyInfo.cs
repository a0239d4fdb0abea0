using System;
using System.Reflection;
using System.Runtime.InteropServices;

[assembly: AssemblyVersion("0.1.0")]
[assembly: CLSCompliant(true)]
[assembly: ComVisible(false)]
